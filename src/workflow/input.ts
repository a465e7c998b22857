import type * as z from 'zod';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { suggest } from '../base/errors/suggest.js';
import { oneLine } from '../base/text/plain.js';
import type { Fault } from './journal/entries.js';

/** Checks what a script or a caller handed in. `subject` names it in the error, as in `check() options`. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
): z.infer<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const stray = issue?.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys[0] : undefined;
  const where = issue?.path.length ? `${subject}, ${issue.path.join('.')}` : subject;
  throw new HarnError('usage', `${where}: ${issue?.message}.`, {
    hint: stray && 'shape' in schema ? suggest(stray, Object.keys(schema.shape as object)) : undefined,
  });
}

/** Whatever was thrown, as a bounded value for the journal. */
export function faultOf(thrown: unknown): Fault {
  const message = oneLine(messageOf(thrown) || 'An error without a message.', 2000);
  if (thrown instanceof HarnError) return { code: thrown.code, message, hint: thrown.hint };
  return { code: 'script', message };
}
