import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { Host, HostFacts } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';

const { objectOf, recordOf, text } = fields;

const providersSchema = recordOf(objectOf({ type: text, api_key: text, base_url: text }));

export const kimiHome = ({ env, home }: Host): string => env.KIMI_CODE_HOME || join(home, '.kimi-code');

export const configPath = (host: Host): string => join(kimiHome(host), 'config.toml');

/** The operator's config, unless it is not valid TOML. A project has no say in it. */
export function readConfig(host: Host): Record<string, unknown> | undefined {
  try {
    return parse(host.readFile(configPath(host)) ?? '', { integersAsBigInt: 'asNeeded' });
  } catch {
    return undefined;
  }
}

export function inspect(host: Host): HostFacts {
  const providers = Object.entries(providersSchema.parse(readConfig(host)?.providers) ?? {});
  const [keyed] = providers.find(([, provider]) => provider?.api_key) ?? [];
  return {
    keyInSettings: keyed && `providers.${keyed}.api_key in ${configPath(host)}`,
    customEndpoint:
      Boolean(host.env.KIMI_MODEL_BASE_URL) ||
      providers.some(([, provider]) => provider?.base_url && provider.type !== 'kimi'),
  };
}
