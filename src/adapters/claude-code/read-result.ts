import type { Redirect, ToolCall } from '../../sdk/index.js';

/** Words that only a refusal has, whatever the tool (2.1.358). */
const REFUSED =
  /^(<tool_use_error>)?(Error: No such tool available|PreToolUse:\S+ hook|Claude requested permissions|Permission .*denied|.*denied by your permission settings)|has been denied by permission rule|blocked by permission rules/;
const BY_SANDBOX =
  /<sandbox_violations>\s*(.+)|^.*(CONNECT tunnel failed, response 403|blocked-by-allowlist).*$/m;
/** The tool checked its input, or ran into an error of the system. */
const BROKE = /^(<tool_use_error>|File does not exist|E[A-Z]+: |Agent type '.*' not found|Command timed out)/;

export const readResult: Redirect['readResult'] = ({ call, text, isError }) => {
  if (!isError) return {};
  const exit = call.name === 'Bash' && /^Exit code (\d+)/.exec(text);
  if (exit) {
    const [line, violation = line] = BY_SANDBOX.exec(text) ?? [];
    const exitCode = Number(exit[1]);
    return violation ? { status: 'denied', exitCode, reason: violation } : { status: 'completed', exitCode };
  }
  const reason = text.replace(/<\/?tool_use_error>/g, '');
  if (REFUSED.test(text)) return { status: 'denied', reason };
  if (BROKE.test(text)) return { status: 'failed', reason };
  // A refusal may be in the words of a hook or of a program, and these tools have no other errors.
  return /^(Bash|Write|Edit)$/.test(call.name) ? { status: 'denied' } : {};
};

/** A model that is told to read a file before it changes it does so, and tries again. */
export function followUp(call: ToolCall, text: string): ToolCall[] | undefined {
  if (!/^<tool_use_error>File has (not been read yet|been modified since read)/.test(text)) return undefined;
  return [{ name: 'Read', input: { file_path: Object(call.input).file_path } }, call];
}

const FROM_HOOK =
  /^(?:UserPromptSubmit|PostToolUse\S*|(?:Subagent)?Stop) hook (?:feedback|success|additional context|blocking error)\b.*?(?=\n\nToday's date is|\s*<\/system-reminder>|(?!.))/ms;
const STEERED = /^The user sent a new message while you were working:\n(.*?)\n\n/ms;
const ATTACHED = /^<system-reminder>\nResult of calling the Read tool:\s*(.*)<\/system-reminder>/s;

export const promptIn: Redirect['promptIn'] = ({ text }) =>
  (ATTACHED.exec(text) ?? STEERED.exec(text))?.[1] ?? FROM_HOOK.exec(text)?.[0];
