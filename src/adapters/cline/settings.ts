import { join } from 'node:path';
import type { Host, HostFacts } from '../../sdk/index.js';
import { fields, json } from '../../sdk/kit/index.js';

const { objectOf, text } = fields;

const providerSchema = objectOf({ settings: objectOf({ apiKey: text, baseUrl: text }) });

function settingsFile({ env, home }: Host, name: string): string {
  return join(env.CLINE_DATA_DIR || join(env.CLINE_DIR || join(home, '.cline'), 'data'), 'settings', name);
}

export const serverFile = (host: Host): string =>
  host.env.CLINE_MCP_SETTINGS_PATH || settingsFile(host, 'cline_mcp_settings.json');

/** A missing file is empty. One that is not valid JSON gives nothing. */
export function readSettings(host: Host, path: string): Record<string, unknown> | undefined {
  const value = json.parse(host.readFile(path) || '{}');
  return value === undefined ? undefined : Object(value);
}

export function inspect(host: Host): HostFacts {
  const path = host.env.CLINE_PROVIDER_SETTINGS_PATH || settingsFile(host, 'providers.json');
  const id = host.env.CLINE_PROVIDER || 'cline';
  const { apiKey, baseUrl } =
    providerSchema.parse(Object(readSettings(host, path)?.providers)[id])?.settings ?? {};
  return {
    keyInSettings: apiKey && `the key for ${id} in ${path}`,
    customEndpoint: Boolean(baseUrl || host.env.CLINE_API_BASE_URL),
  };
}
