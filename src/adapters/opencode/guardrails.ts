import { join } from 'node:path';
import type { Guardrails } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';
import { type Brand, inlineConfig } from './brand.js';
import { redirect } from './redirect.js';

export const guardrails = (brand: Brand): Guardrails => ({
  setup: (host, top) => setup.unread(host, top, [...brand.files, ...brand.folders]),
  standIn: ({ folder }) => ({
    name: 'bash',
    // A project's config can name a shell, and only the inline config beats it.
    invoke(invocation) {
      const inline = inlineConfig(brand);
      const config = { ...JSON.parse(invocation.env?.[inline] ?? '{}'), shell: join(folder, 'bash') };
      return { ...invocation, env: { ...invocation.env, [inline]: JSON.stringify(config) } };
    },
    call: redirect(brand).shell,
  }),
  search: (path) => ({ name: 'grep', input: { pattern: '.', path } }),
});
