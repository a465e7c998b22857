import { join } from 'node:path';
import type { Host, HostFacts, SetupServer, Written } from '../../sdk/index.js';
import { fields, setup } from '../../sdk/kit/index.js';

const { objectOf, recordOf, text } = fields;

const loginsSchema = recordOf(objectOf({ type: text }));
const modelsSchema = objectOf({
  providers: recordOf(objectOf({ apiKey: text, baseUrl: text })),
});

export const userFolder = ({ env, home }: Host): string =>
  env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/|$)/, () => home) || join(home, '.pi', 'agent');

export const serverFiles = (host: Host): { user: string; project: string } => ({
  user: join(userFolder(host), 'mcp.json'),
  project: join(host.cwd, '.pi', 'mcp.json'),
});

export const serversIn = (file: string, host: Host): Written<SetupServer>[] =>
  setup.servers(setup.open({ file, text: host.readFile(file) ?? '' }), 'mcpServers');

export function inspect(host: Host): HostFacts {
  const logins = join(userFolder(host), 'auth.json');
  const models = join(userFolder(host), 'models.json');
  const [stored] =
    Object.entries(loginsSchema.parse(setup.read(host, logins)) ?? {}).find(
      ([, login]) => login?.type === 'api_key',
    ) ?? [];
  const providers = Object.entries(modelsSchema.parse(setup.read(host, models))?.providers ?? {});
  const [keyed] = providers.find(([, provider]) => provider?.apiKey) ?? [];
  return {
    keyInSettings: stored
      ? `a key for ${stored} in ${logins}`
      : keyed && `providers.${keyed}.apiKey in ${models}`,
    customEndpoint: providers.some(([, provider]) => provider?.baseUrl),
  };
}
