import type { ApprovalRequest, PolicyKind, ToolKind, TurnRequest } from '../../sdk/index.js';

/** Every tool of a kind, since a rule for one leaves the others open. */
export const POLICY_TOOLS: Record<PolicyKind, string[]> = {
  shell: ['Bash', 'Monitor', 'PowerShell'],
  edit: ['Edit', 'Write', 'NotebookEdit'],
  web: ['WebFetch', 'WebSearch'],
};

/** The built-in tools, by kind. */
export const TOOLS: Record<string, string[]> = {
  ...POLICY_TOOLS,
  read: ['Read', 'Glob', 'Grep'],
  agent: ['Agent', 'Task'],
};

/** Claude Code takes a structured answer as a call to this tool. */
export const ANSWER_TOOL = 'StructuredOutput';

/** A call in harn's terms, as rules judge it. */
export type Call = Pick<ApprovalRequest, 'name' | 'kind' | 'detail' | 'command' | 'paths'>;

const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function describeCall(
  name: string,
  given: Record<string, unknown> | undefined,
  request: TurnRequest,
): Call {
  const input = given ?? {};
  const whole = JSON.stringify(input);
  const mcp = mcpName(name, input, request);
  if (mcp) return { name: mcp, kind: 'mcp', detail: whole };
  const kind = (Object.keys(TOOLS).find((each) => TOOLS[each]?.includes(name)) ?? 'other') as ToolKind;
  const command = asText(input.command);
  // A search with no path covers the working folder.
  const searched = name === 'Glob' || name === 'Grep' ? (input.path ?? request.cwd) : undefined;
  const path = asText(input.file_path ?? input.notebook_path ?? searched);
  return {
    name,
    kind,
    detail: command ?? path ?? asText(input.url ?? input.query) ?? whole,
    ...(kind === 'shell' && { command }),
    ...((kind === 'edit' || kind === 'read') && path !== undefined && { paths: [path] }),
  };
}

/** `server/tool`. A server's own name may hold the two underscores that part it from the tool's. */
function mcpName(
  name: string,
  input: Record<string, unknown>,
  { mcpServers = {} }: TurnRequest,
): string | undefined {
  if (/^(List|Read)McpResource/.test(name)) return `${asText(input.server) ?? '*'}/${name}`;
  if (!name.startsWith('mcp__')) return undefined;
  const rest = name.slice('mcp__'.length);
  const server = Object.keys(mcpServers).find((each) => each.includes('__') && rest.startsWith(`${each}__`));
  return server ? `${server}/${rest.slice(server.length + 2)}` : rest.replace('__', '/');
}
