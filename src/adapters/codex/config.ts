import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod';
import type { Host } from '../../sdk/index.js';
import { fields, setup } from '../../sdk/kit/index.js';
import { codexHome } from './permissions.js';

const { flag, objectOf, recordOf, text } = fields;

const configSchema = z.object({
  profile: text,
  profiles: recordOf(objectOf({ model_provider: text })),
  model_provider: text,
  model_providers: recordOf(recordOf(z.unknown())),
  openai_base_url: text,
  chatgpt_base_url: text,
  web_search: text,
  hooks: objectOf({ state: recordOf(objectOf({ trusted_hash: text, enabled: flag })) }),
});

export type ConfigFile = z.infer<typeof configSchema> & { path: string };

/**
 * The operator's config files, strongest first. A project's is left out: Codex takes no provider or endpoint from it (0.177.3).
 * One that does not parse is left out too, and Codex then refuses to start.
 */
export function readConfigs(host: Host): ConfigFile[] {
  const paths = [
    '/etc/codex/managed_config.toml',
    join(codexHome(host), 'config.toml'),
    '/etc/codex/config.toml',
  ];
  return paths.flatMap((path) => {
    const config = configSchema.safeParse(setup.read(host, path)).data;
    return config ? { ...config, path } : [];
  });
}

/** Whether a custom provider takes its key or a header from this variable. */
export function providerReads(variable: string, host: Host): boolean {
  return readConfigs(host)
    .flatMap(({ model_providers = {} }) => Object.values(model_providers))
    .some(({ env_key, env_http_headers } = {}) =>
      [env_key, ...Object.values(env_http_headers ?? {})].includes(variable),
    );
}

/** The hooks that Codex would run if it loaded them, each as `<source>:<event>:<place>`. */
export function trustedHooks(host: Host): string[] {
  return readConfigs(host).flatMap(({ hooks }) =>
    Object.entries(hooks?.state ?? {}).flatMap(([key, state]) =>
      state?.trusted_hash && state.enabled !== false ? key : [],
    ),
  );
}

/** All of the user's own config, to be written out again, unless it is not valid TOML. */
export function readOwnConfig(host: Host): Record<string, unknown> | undefined {
  try {
    return parse(host.readFile(join(codexHome(host), 'config.toml')) ?? '', { integersAsBigInt: 'asNeeded' });
  } catch {
    // The parser's message quotes the file, which may hold a key.
    return undefined;
  }
}
