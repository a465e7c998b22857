import type { Host, HostFacts } from '../../sdk/index.js';
import { profile } from './profile.js';
import { readGlobalConfig, readSettings } from './settings.js';

/** Such a header replaces the login's (2.1.358). The variable cannot just be removed: a proxy may need the rest. */
const HEADERS = 'ANTHROPIC_CUSTOM_HEADERS';
const carriesKey = (headers: unknown): boolean => /^\s*(authorization|x-api-key)\s*:/im.test(String(headers));

export function inspect(host: Host): HostFacts {
  const files = [...readSettings(host), ...readGlobalConfig(host)];
  const keys = files.flatMap(({ path, env, apiKeyHelper }) => [
    ...(profile.billingVariables ?? []).filter((name) => env?.[name]).map((name) => `env.${name} in ${path}`),
    ...(carriesKey(env?.[HEADERS]) ? [`env.${HEADERS} in ${path}`] : []),
    ...(apiKeyHelper ? [`apiKeyHelper in ${path}`] : []),
  ]);
  const lacksSandbox = host.platform === 'linux' && !(host.hasProgram('bwrap') && host.hasProgram('socat'));
  return {
    keyInSettings: keys[0] ?? (carriesKey(host.env[HEADERS]) ? `a key in ${HEADERS}` : undefined),
    customEndpoint: [host, ...files].some(({ env }) => env?.ANTHROPIC_BASE_URL),
    missing: lacksSandbox
      ? {
          filesystemPolicyProjection:
            'The sandbox needs bubblewrap and socat: apt-get install bubblewrap socat',
        }
      : {},
  };
}
