import type { Host, HostFacts } from '../../sdk/index.js';
import { profile } from './profile.js';
import { readSettings } from './settings.js';

export function inspect(host: Host): HostFacts {
  const files = readSettings(host);
  const keys = files.flatMap(({ path, env, apiKeyHelper }) => [
    ...(profile.billingVariables ?? []).filter((name) => env?.[name]).map((name) => `env.${name} in ${path}`),
    ...(apiKeyHelper ? [`apiKeyHelper in ${path}`] : []),
  ]);
  const lacksSandbox = host.platform === 'linux' && !(host.hasProgram('bwrap') && host.hasProgram('socat'));
  return {
    keyInSettings: keys[0],
    customEndpoint: [host, ...files].some(({ env }) => env?.ANTHROPIC_BASE_URL),
    missing: lacksSandbox
      ? {
          filesystemPolicyProjection:
            'The sandbox needs bubblewrap and socat: apt-get install bubblewrap socat',
        }
      : {},
  };
}
