import type { McpServer, TurnRequest } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';

/** The title that tells the extension's questions from those of other extensions. */
export const GATE = 'harn: may this call run?';

export const ANSWER_TOOL = 'structured_output';

/** pi asks about nothing, and has no flag for a server or a schema. An extension can add all three. */
const SOURCE = `
export default function (pi) {
  if (turn.gate) {
    pi.on('tool_call', async ({ toolCallId, toolName, input }, { ui, signal }) => {
      const allowed = await ui.confirm(turn.gate, JSON.stringify({ toolCallId, toolName, input }), { signal });
      return allowed ? undefined : { block: true, reason: 'This call was not permitted.' };
    });
  }
  for (const [name, server] of Object.entries(turn.servers)) pi.registerMcpServer(name, server);
  if (turn.schema) {
    pi.registerTool({
      name: '${ANSWER_TOOL}',
      label: 'Answer',
      description: 'Gives the final answer, and ends the turn.',
      promptGuidelines: ['Always give your final answer by calling ${ANSWER_TOOL}.'],
      parameters: turn.schema,
      execute: async (id, answer) => ({ content: [{ type: 'text', text: 'Taken.' }], details: answer, terminate: true }),
    });
  }
}
`;

/** pi would expand `$NAME` in these values, and run one that starts with `!`. */
const literal = (values: Readonly<Record<string, string>>): unknown =>
  json.mapValues(values, (value) => String(value).replace(/[$!]/g, '$$$&'));

/** Only for `direct` tools does pi wait until the server has connected. */
const entryOf = (server: McpServer): object => ({
  ...server,
  ...(server.type === 'http' ? { headers: literal(server.headers) } : { env: literal(server.env) }),
  exposure: 'direct',
});

/** The source of the turn's own extension, if it needs one. */
export function extensionFor({ policy = {}, mcpServers = {}, schema }: TurnRequest): string | undefined {
  const gate = Object.keys(policy).length > 0 ? GATE : undefined;
  const servers = Object.entries(mcpServers).map(([name, server]) => [name, entryOf(server)]);
  if (!gate && servers.length === 0 && !schema) return undefined;
  const turn = JSON.stringify({ gate, servers: Object.fromEntries(servers), schema });
  return `const turn = JSON.parse(${JSON.stringify(turn)});\n${SOURCE}`;
}
