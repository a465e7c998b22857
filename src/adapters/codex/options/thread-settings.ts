import type { McpServer, TurnRequest } from '../../../sdk/index.js';
import { fields, json } from '../../../sdk/kit/index.js';
import { GATE, GATE_SERVER } from '../rules/gate.js';

const { objectOf, recordOf, text } = fields;

const replySchema = objectOf({
  config: objectOf({
    developer_instructions: text,
    mcp_servers: recordOf(objectOf({ command: text, url: text })),
  }),
});

/** What a thread is opened with. It travels on stdin, so it may hold secrets. */
export interface ThreadSettings {
  baseInstructions?: string;
  developerInstructions?: string;
  config?: Record<string, unknown>;
}

/** Whether the thread's settings depend on the operator's, which `config/read` gives. */
export const needsConfig = ({ sandbox, instructions, mcpServers }: TurnRequest): boolean =>
  Boolean(sandbox || instructions || mcpServers);

/** Codex merges two servers of one name, which would hand the operator's secrets to another program or address. */
export function clashingServer({ mcpServers = {} }: TurnRequest, reply: unknown): string | undefined {
  return Object.entries(replySchema.parse(reply)?.config?.mcp_servers ?? {}).find(([name, known]) => {
    const given = Object.hasOwn(mcpServers, name) ? mcpServers[name] : undefined;
    return given && (given.type === 'http' ? given.url !== known?.url : given.command !== known?.command);
  })?.[0];
}

/** What Codex has said before the thread opens. */
interface Replies {
  /** To `initialize`. */
  greeting?: unknown;
  /** To `config/read`. */
  config?: unknown;
}

/** `trust` is given in a turn that needs the gate. */
export function threadSettings(request: TurnRequest, replies: Replies = {}, trust?: object): ThreadSettings {
  const { sandbox, instructions, systemPrompt, mcpServers } = request;
  const operator = replySchema.parse(replies.config)?.config;
  const mcp_servers = {
    // MCP servers run outside the sandbox, so only those that the turn names may start.
    ...(sandbox && json.mapValues(operator?.mcp_servers, () => ({ enabled: false }))),
    ...Object.fromEntries(Object.entries(mcpServers ?? {}).map(([name, server]) => [name, entryOf(server)])),
    ...(trust && { [GATE]: GATE_SERVER }),
  };
  return {
    baseInstructions: systemPrompt,
    // The field replaces the operator's own text.
    developerInstructions:
      instructions && [operator?.developer_instructions, instructions].filter(Boolean).join('\n\n'),
    config:
      sandbox || mcpServers || trust
        ? { mcp_servers, ...trust, ...(mcpServers && offerAtOnce(Object.keys(mcpServers), replies)) }
        : undefined,
  };
}

/** These releases defer every MCP tool and ignore `omit_tools_from`. Earlier ones reject the setting that undoes it. */
const DEFERS_ALL = /^harn\/0\.14[4-6]\./;

/** What puts the tools of these servers into the first request. */
function offerAtOnce(servers: readonly string[], { greeting }: Replies): object {
  const userAgent = objectOf({ userAgent: text }).parse(greeting)?.userAgent ?? '';
  const namespaces = servers.map((name) => `mcp__${name.replace(/\W/g, '_')}`);
  return {
    // With any other grace, a server that takes over a second to start is left out.
    mcp_optional_startup_grace_ms: 0,
    ...(DEFERS_ALL.test(userAgent) && { 'features.code_mode.direct_only_tool_namespaces': namespaces }),
  };
}

function entryOf(server: McpServer): object {
  // A deferred tool is not offered, and the model finds it only if it thinks of searching.
  const shared = { enabled: true, omit_tools_from: ['deferred'] };
  return server.type === 'http'
    ? { ...shared, url: server.url, http_headers: server.headers }
    : { ...shared, command: server.command, args: server.args, env: server.env };
}

/** A stored thread keeps its first instructions until it is compacted, so new ones are added to its history. */
export const instructionItems = (text: string): object[] => [
  { type: 'message', role: 'developer', content: [{ type: 'input_text', text }] },
];
