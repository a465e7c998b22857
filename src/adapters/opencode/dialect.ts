import type { AcpDialect, ToolKind } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';

const { count, objectOf, text } = fields;

const outputSchema = objectOf({ output: text, error: text, metadata: objectOf({ exit: count }) });

const KINDS = new Map<string | undefined, ToolKind>([
  ['websearch', 'web'],
  ['task', 'agent'],
]);

export const dialect = (): AcpDialect => ({
  tool({ name: known, title, status, rawOutput }) {
    // The first title is the tool's name.
    const name = known ?? title;
    const { output = '', error = '', metadata } = outputSchema.parse(rawOutput) ?? {};
    // 1.19.5 hands a call that it cannot run to a tool that only says so, and reports that as completed.
    if (status === 'completed' && title === 'Invalid Tool') {
      return { name, kind: 'other', status: output.includes('unavailable tool') ? 'denied' : 'failed' };
    }
    const kind = KINDS.get(name);
    if (/^(The user has specified a rule|Model tried to call unavailable tool)/.test(error))
      return { name, kind, status: 'denied' };
    return { name, kind, status: status === 'completed' && metadata?.exit ? 'failed' : undefined };
  },
});
