import type { Host, HostFacts } from '../../sdk/index.js';
import { type ConfigFile, readConfigs } from './config.js';

const BUILT_IN = 'openai';
const KEY_SETTINGS = ['env_key', 'experimental_bearer_token', 'auth', 'aws'];
const HEADER_SETTINGS = ['http_headers', 'env_http_headers', 'query_params'];

export function inspect(host: Host): HostFacts {
  const files = readConfigs(host);
  // Older versions choose a profile this way; 0.177.3 refuses to start on it.
  const profile = files.find((file) => file.profile)?.profile ?? '';
  const choices = [
    ...files.map(({ path, profiles }) => ({ path, id: profiles?.[profile]?.model_provider })),
    ...files.map(({ path, model_provider }) => ({ path, id: model_provider })),
  ];
  const { id = BUILT_IN, path } = choices.find((choice) => choice.id) ?? {};
  const cloud = id.startsWith('amazon-bedrock') ? `model_provider "${id}" in ${path}` : undefined;
  return {
    keyInSettings: files.flatMap((file) => keysIn(file, id))[0] ?? cloud,
    customEndpoint: id !== BUILT_IN || files.some((file) => file.openai_base_url || file.chatgpt_base_url),
    // Only a provider's `env_key` makes Codex read it, and that is a key in the settings.
    ignoredVariables: ['OPENAI_API_KEY'],
  };
}

function keysIn({ path, model_providers }: ConfigFile, id: string): string[] {
  const provider = model_providers?.[id] ?? {};
  const carriesKey = (setting: string): boolean =>
    Object.keys(provider[setting] ?? {}).some((name) => /^authorization$|key$/i.test(name));
  return [...KEY_SETTINGS.filter((setting) => provider[setting]), ...HEADER_SETTINGS.filter(carriesKey)].map(
    (setting) => `model_providers.${id}.${setting} in ${path}`,
  );
}
