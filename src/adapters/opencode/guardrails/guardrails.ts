import { basename, dirname, join } from 'node:path';
import type { Guardrails } from '../../../sdk/index.js';
import { type Brand, inlineConfig } from '../brand.js';
import { BY_RULE } from '../dialect.js';
import { redirect } from '../redirect.js';
import { fixes } from './fixes.js';
import { notLoaded } from './plugins.js';
import { readSetup } from './setup.js';

export function guardrails(brand: Brand): Guardrails {
  const { shell, write, read, edit } = redirect(brand);
  const [[file], [folder]] = [brand.files, brand.folders];
  return {
    setup: (host, top) => readSetup(brand, { host, top }),
    standIn: (place) => ({
      name: 'bash',
      tools: ['bash'],
      // A project's config can name a shell, and only the inline config beats it.
      invoke(invocation) {
        const inline = inlineConfig(brand);
        const config = { ...JSON.parse(invocation.env?.[inline] ?? '{}'), shell: join(place.folder, 'bash') };
        return { ...invocation, env: { ...invocation.env, [inline]: JSON.stringify(config) } };
      },
      call: shell,
    }),
    fixes: fixes(brand),
    loosenedBy: [
      `${file}`,
      `${folder}/${file}`,
      `${folder}/plugins/harn-decoy.js`,
      `${folder}/agents/harn-decoy.md`,
    ],
    // Given a file, it searches the whole folder.
    search: (path) => ({
      name: 'grep',
      input: { pattern: '.', path: dirname(path), include: basename(path) },
    }),
    editors: { edit: (path, word) => ({ content: 'before\n', calls: [edit(path, 'before', word)] }) },
    inFolder: (call, workdir) => ({ ...call, input: { ...Object(call.input), workdir } }),
    deniedBy: (said) => (BY_RULE.test(said) ? 'rule' : undefined),
    warnings: ({ stderr }) => notLoaded(stderr),
    exercise: (path) => [shell('pwd'), write(path, 'one\n'), read(path), edit(path, 'one', 'two')],
  };
}
