import type { AcpDialect, AcpToolCall, ToolKind } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';

const { count, objectOf, text } = fields;

const outputSchema = objectOf({ output: text, error: text, metadata: objectOf({ exit: count }) });

const inputSchema = objectOf({ command: text, filepath: text, filePath: text });

const KINDS = new Map<string | undefined, ToolKind>([
  ['websearch', 'web'],
  ['task', 'agent'],
]);

/** What the model is told of a call that a rule denies, or whose tool a rule took away. */
export const BY_RULE: RegExp =
  /^(The user has specified a rule|(The arguments provided to the tool are invalid: )?Model tried to call unavailable tool)/;

/** With `keepsStatus`, a command that ran is completed whatever its exit code, which its output does not tell. */
export function dialect(keepsStatus = false): AcpDialect {
  /** A question about a read names no file. */
  const files = new Map<string, string>();
  return {
    tool(call) {
      const { filePath } = inputSchema.parse(call.rawInput) ?? {};
      if (call.status === 'completed' || call.status === 'failed') files.delete(call.toolCallId);
      else if (filePath) files.set(call.toolCallId, filePath);
      return toolOf(call, keepsStatus);
    },
    permission({ toolCallId, rawInput }) {
      const { command, filepath = files.get(toolCallId) } = inputSchema.parse(rawInput) ?? {};
      return { ...(command && { command }), ...(filepath && { paths: filepath.split(', ') }) };
    },
  };
}

function toolOf(
  { name: known, title, status, rawOutput }: AcpToolCall,
  keepsStatus: boolean,
): ReturnType<NonNullable<AcpDialect['tool']>> {
  // The first title is the tool's name.
  const name = known ?? title;
  const { output = '', error = '', metadata } = outputSchema.parse(rawOutput) ?? {};
  // 1.19.5 hands a call that it cannot run to a tool that only says so, and reports that as completed.
  if (status === 'completed' && title === 'Invalid Tool') {
    return { name, kind: 'other', status: output.includes('unavailable tool') ? 'denied' : 'failed' };
  }
  const kind = KINDS.get(name);
  if (BY_RULE.test(error)) return { name, kind, status: 'denied' };
  return {
    name,
    kind,
    status: status === 'completed' && metadata?.exit && !keepsStatus ? 'failed' : undefined,
  };
}
