import { join } from 'node:path';
import type { Host } from '../../../sdk/index.js';
import { json, setup } from '../../../sdk/kit/index.js';
import { configFolder } from '../settings.js';

const { isObject } = json;

/** The settings that fetch a credential. */
export const CREDENTIAL_HELPERS: string[] = [
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'gcpAuthRefresh',
];

/** The variables that say where the model is, how to get there, and who pays. */
const ACCESS_VARIABLE =
  /^(ANTHROPIC_(?!MODEL$)|AWS_|AZURE_|GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_|NODE_EXTRA_CA_CERTS$|(HTTPS?|NO)_PROXY$|CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|ANTHROPIC_|MANTLE|GATEWAY)|SKIP_\w+_AUTH|OAUTH_|CLIENT_|API_KEY_))/i;

/**
 * The part of the user's settings that a hermetic turn keeps. Without it, the turn would reach another endpoint or
 * bill another account than the operator chose. A project's settings are never kept.
 */
export function accessSettings(host: Host): Record<string, unknown> {
  const settings = setup.read(host, join(configFolder(host), 'settings.json'));
  if (!isObject(settings)) return {};
  const helpers = CREDENTIAL_HELPERS.filter((name) => typeof settings[name] === 'string');
  const variables = Object.entries(isObject(settings.env) ? settings.env : {}).filter(([name]) =>
    ACCESS_VARIABLE.test(name),
  );
  return {
    ...Object.fromEntries(helpers.map((name) => [name, settings[name]])),
    ...(variables.length > 0 && {
      env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    }),
  };
}
