import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ApprovalRequest, Host, ToolKind, TurnRequest } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';

const { objectOf, text } = fields;

const inputSchema = objectOf({ command: text, path: text });

const KINDS = new Map<string, ToolKind>([
  ['bash', 'shell'],
  ['powershell', 'shell'],
  ['edit', 'edit'],
  ['write', 'edit'],
  ['read', 'read'],
  ['grep', 'read'],
  ['find', 'read'],
  ['ls', 'read'],
]);

export type Call = Omit<ApprovalRequest, 'id'>;

/** How pi spells a server's or a tool's name in a call. */
export const spelled = (name: string): string => name.replace(/\W/g, '_');

/** The file that pi's tools take this text to name. */
function locate(given: string, host: Host): string {
  const path = given.replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ').replace(/^@/, '');
  return resolve(host.cwd, /^~(\/|$)/.test(path) ? join(host.home, path.slice(1)) : fromUrl(path));
}

function fromUrl(path: string): string {
  try {
    return path.startsWith('file://') ? fileURLToPath(path) : path;
  } catch {
    return path;
  }
}

/** `server/tool`. pi's spelling loses hyphens, so the turn's own servers and rules give them back. */
function mcpName(name: string, { mcpServers = {}, policy = {} }: TurnRequest): string | undefined {
  const ruled = Object.keys(policy).flatMap((rule) =>
    rule.startsWith('mcp:') ? rule.slice(4).split('/') : [],
  );
  const known = [...Object.keys(mcpServers), ...ruled];
  const restore = (part: string): string => known.find((each) => spelled(each) === part) ?? part;
  return /^mcp__(.+?)__(.+)$/.exec(name)?.slice(1).map(restore).join('/');
}

/** A call, in the terms that a policy judges. */
export function describeCall(toolName: string, input: unknown, request: TurnRequest, host: Host): Call {
  const { command, path } = inputSchema.parse(input) ?? {};
  const mcp = mcpName(toolName, request);
  const kind = mcp ? 'mcp' : (KINDS.get(toolName) ?? 'other');
  const call = { name: mcp ?? toolName, kind, detail: JSON.stringify(input ?? {}) };
  if (kind === 'shell') return { ...call, command, detail: command ?? call.detail };
  // `grep` prints from any file below its path, so it has no paths that a rule could clear.
  if ((kind !== 'edit' && kind !== 'read') || toolName === 'grep') return call;
  const place = locate(path ?? '.', host);
  return { ...call, paths: [place], detail: place };
}
