import * as z from 'zod';
import { fields } from '../../sdk/kit/index.js';

const { count, flag, listOf, objectOf, text } = fields;

/** Its reply names the session and the model, so it comes before the prompt. */
export const STATE_REQUEST = { type: 'get_state' };

const usage = objectOf({
  input: count,
  output: count,
  cacheRead: count,
  cacheWrite: count,
  cost: objectOf({ total: count }),
});
const content = listOf(z.object({ type: z.literal('text'), text: z.string() }));

/** Every record that pi prints, as one shape: no field has two meanings but `message`. */
export const recordSchema = z.object({
  type: text,
  // A response to a command.
  command: text,
  success: flag,
  error: text,
  data: objectOf({
    disposition: text,
    cancelled: flag,
    sessionId: text,
    messageCount: count,
    thinkingLevel: text,
    model: objectOf({
      id: text,
      provider: text,
      contextWindow: count,
      input: listOf(z.string()),
      cost: objectOf({ input: count, output: count }),
    }),
  }),
  // The model's replies, and what pi does about them.
  message: objectOf({ role: text, content, usage, stopReason: text, errorMessage: text }),
  assistantMessageEvent: objectOf({ type: text, delta: text }),
  errorMessage: text,
  aborted: flag,
  // A tool call. A compaction has a `result` too.
  toolCallId: text,
  toolName: text,
  args: z.unknown().optional(),
  result: objectOf({ content, usage, details: z.unknown().optional() }),
  isError: flag,
  durationMs: count,
  extensionPath: text,
});

export const dialogSchema = z.object({
  id: text,
  method: text,
  title: text,
  message: text,
  notifyType: text,
});

export type PiRecord = z.output<typeof recordSchema>;
export type PiUsage = z.output<typeof usage>;
export type PiState = NonNullable<PiRecord['data']>;
export type Dialog = z.output<typeof dialogSchema>;

export const textOf = (parts: readonly { text: string }[] = []): string =>
  parts.map((part) => part.text).join('');
