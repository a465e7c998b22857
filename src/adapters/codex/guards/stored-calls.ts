import * as z from 'zod';
import { json } from '../../../sdk/kit/index.js';
import { rawItemSchema } from '../items.js';

const lineSchema = z.object({ type: z.literal('response_item'), payload: rawItemSchema });

/**
 * The calls and outputs of one turn, from the file in which Codex stores the conversation. Only a new thread can ask
 * for them as they happen (0.177.3), and a call that is stopped at once shows nowhere else.
 */
export function storedCalls(stored: string, turnId: string): z.infer<typeof rawItemSchema>[] {
  const start = stored.indexOf(turnId);
  if (start < 0) return [];
  return stored
    .slice(start)
    .split('\n')
    .flatMap((line) => lineSchema.safeParse(json.parse(line)).data?.payload ?? []);
}
