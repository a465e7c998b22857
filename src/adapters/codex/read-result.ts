import type { Redirect, ToolCall } from '../../sdk/index.js';
import { denierIn, reasonIn } from './guards/denials.js';

/** What comes before a command's output. */
const HEAD =
  /^(?:Chunk ID: .*\n)?Wall time: .*\n(?:Process exited with code (-?\d+)|Process running with session ID (\d+))\n/gm;
const REFUSED =
  /^(unsupported (custom tool )?call|approval request failed|patch rejected|MCP tool call cancelled|user cancelled MCP)|Rejected\(/;
const BROKE =
  /^(\w+( verification)? failed: |failed to parse function arguments|tool call error|Script failed)/;
const OFFLINE =
  /^.*(Could not resolve host|Couldn't connect to server|Network is unreachable|failure in name resolution|ENOTFOUND|EAI_AGAIN|error connecting to).*$/im;

export const readResult: Redirect['readResult'] = ({ call, text, system }) => {
  const head = /^(Chunk ID|Wall time): /.test(text) && [...text.matchAll(HEAD)].at(-1);
  if (head) {
    const exitCode = Number(head[1] ?? 0);
    const [cutOff] =
      (exitCode && system.includes('Network access is restricted') && OFFLINE.exec(text)) || [];
    if (cutOff) return { status: 'denied', reason: `The sandbox has no network. ${cutOff}` };
    return { status: 'completed', exitCode, reason: text.replace(/^.*?^Output:\n/ms, '') };
  }
  if (/^\{"(task_name|agent_id)":/.test(text)) return { status: 'completed' };
  // Only the start is Codex's own. The rest may be a tool's output.
  const said = text.replace(/^Wall time: .*\nOutput:\n/, '');
  const [start = ''] = said.split('\n');
  if (REFUSED.test(start) || denierIn(start)) return { status: 'denied', reason: reasonIn(said) };
  const patchExit = /^Exit code: ([1-9]\d*)/.exec(text)?.[1];
  if (patchExit) return { status: 'completed', exitCode: Number(patchExit) };
  return BROKE.test(start) || call.name === 'spawn_agent' ? { status: 'failed', reason: said } : {};
};

/** A command's call returns after ten seconds. A model that needs its end waits on, here as long as other CLIs do. */
export function followUp(_: ToolCall, text: string): ToolCall[] | undefined {
  const [[, , session] = []] = text.matchAll(HEAD);
  const input = { session_id: Number(session), chars: '', yield_time_ms: 120_000 };
  return session ? [{ name: 'write_stdin', input }] : undefined;
}

/** What a hook adds is bare text. Codex puts its own context in tags. */
export const promptIn: Redirect['promptIn'] = ({ text, followsPrompt }) =>
  followsPrompt && !/^\s*<(?!skill>)\w/.test(text) ? text : undefined;
