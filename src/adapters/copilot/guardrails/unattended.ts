import * as z from 'zod';
import type { OtherMode } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';

const { count, flag, objectOf, text } = fields;

const lineSchema = z.object({
  type: text,
  exitCode: count,
  data: objectOf({ toolCallId: text, success: flag, result: objectOf({ content: text }) }),
});

/**
 * Copilot with a prompt on stdin. There, as in an interactive session, it runs the commands that it takes to be
 * read-only with nobody asked, such as `cat .env` and `printenv`. Over ACP it asks about each (1.0.102).
 */
export const unattended: OtherMode = {
  plan: ({ prompt }) => ({ args: ['--no-auto-update', '--output-format=json'], input: prompt }),
  normalize: () => ({
    receive(message) {
      const { type, exitCode, data } = lineSchema.parse(message);
      const { toolCallId: id, success, result } = data ?? {};
      if (type === 'tool.execution_complete' && id) {
        const status = success ? 'completed' : 'failed';
        return {
          events: [{ type: 'tool', id, name: 'tool', kind: 'other', status, output: result?.content }],
        };
      }
      if (type !== 'result') return undefined;
      return {
        outcome: exitCode ? { error: { code: 'vendor', message: `Copilot ended with ${exitCode}.` } } : {},
      };
    },
  }),
  hookAsked: (said) => said.startsWith('Denied by user via preToolUse hook prompt'),
};
