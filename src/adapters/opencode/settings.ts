import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { Host, HostFacts } from '../../sdk/index.js';
import { fields, paths, setup } from '../../sdk/kit/index.js';
import { type Brand, inlineConfig, variable } from './brand.js';

const { objectOf, recordOf, text } = fields;
const { upwards } = paths;

const configSchema = objectOf({
  default_agent: text,
  permission: objectOf({ task: z.unknown().optional() }),
  provider: recordOf(objectOf({ options: objectOf({ apiKey: text, baseURL: text }) })),
});

const loginsSchema = z.record(z.string(), objectOf({ type: text })).catch({});

type Config = z.output<typeof configSchema> & { source: string };

/** The configs that a turn in this folder would load. */
export function readConfigs(brand: Brand, host: Host): Config[] {
  const { env, home, cwd } = host;
  const folders = [
    join(env.XDG_CONFIG_HOME || join(home, '.config'), brand.name),
    ...[...upwards(cwd), home].flatMap((folder) => ['', ...brand.folders].map((name) => join(folder, name))),
    env[variable(brand, 'CONFIG_DIR')] || [],
  ].flat();
  const paths = [
    ...folders.flatMap((folder) => brand.files.map((name) => join(folder, name))),
    env[variable(brand, 'CONFIG')] || [],
  ].flat();
  return [
    ...paths.map((source) => ({ source, content: host.readFile(source) })),
    { source: inlineConfig(brand), content: env[inlineConfig(brand)] },
  ].flatMap(({ source, content }) => {
    const config = configSchema.parse(parse(content ?? ''));
    return config ? [{ ...config, source }] : [];
  });
}

export function inspect(brand: Brand, host: Host): HostFacts {
  const providers = readConfigs(brand, host).flatMap(({ provider = {}, source }) =>
    Object.entries(provider).map(([id, entry]) => ({ id, source, ...entry?.options })),
  );
  const keyed = providers.find(({ apiKey }) => apiKey);
  const store = join(host.env.XDG_DATA_HOME || join(host.home, '.local', 'share'), brand.name, 'auth.json');
  const logins = Object.entries(loginsSchema.parse(setup.read(host, store)));
  const [stored] = logins.find(([, login]) => login?.type === 'api') ?? [];
  return {
    keyInSettings: keyed
      ? `provider.${keyed.id}.options.apiKey in ${keyed.source}`
      : stored && `the key for ${stored} in ${store}`,
    customEndpoint: providers.some(({ baseURL }) => baseURL),
  };
}
