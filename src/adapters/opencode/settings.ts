import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { fields, paths } from '../../adapter-kit/index.js';
import type { Host, HostFacts } from '../../sdk/index.js';

const { maybe, objectOf, text } = fields;
const { upwards } = paths;

export const INLINE_CONFIG = 'OPENCODE_CONFIG_CONTENT';

const configSchema = objectOf({
  default_agent: text,
  permission: objectOf({ task: z.unknown().optional() }),
  provider: maybe(z.record(z.string(), objectOf({ options: objectOf({ apiKey: text, baseURL: text }) }))),
});

const loginsSchema = z.record(z.string(), objectOf({ type: text })).catch({});

type Config = z.output<typeof configSchema> & { source: string };

/** The configs that a turn in this folder would load. */
export function readConfigs(host: Host): Config[] {
  const { env, home, cwd } = host;
  const folders = [
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode'),
    ...[...upwards(cwd), home].flatMap((folder) => [folder, join(folder, '.opencode')]),
    ...(env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : []),
  ];
  const paths = [
    ...folders.flatMap((folder) => [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')]),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
  ];
  return [
    ...paths.map((source) => ({ source, content: host.readFile(source) })),
    { source: INLINE_CONFIG, content: env[INLINE_CONFIG] },
  ].flatMap(({ source, content }) => {
    const config = configSchema.parse(parse(content ?? ''));
    return config ? [{ ...config, source }] : [];
  });
}

export function inspect(host: Host): HostFacts {
  const providers = readConfigs(host).flatMap(({ provider = {}, source }) =>
    Object.entries(provider).map(([id, entry]) => ({ id, source, ...entry?.options })),
  );
  const keyed = providers.find(({ apiKey }) => apiKey);
  const store = join(host.env.XDG_DATA_HOME || join(host.home, '.local', 'share'), 'opencode', 'auth.json');
  const logins = Object.entries(loginsSchema.parse(parse(host.readFile(store) ?? '')));
  const [stored] = logins.find(([, login]) => login?.type === 'api') ?? [];
  return {
    keyInSettings: keyed
      ? `provider.${keyed.id}.options.apiKey in ${keyed.source}`
      : stored && `the key for ${stored} in ${store}`,
    customEndpoint: providers.some(({ baseURL }) => baseURL),
  };
}
