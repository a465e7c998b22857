import * as z from 'zod';
import { fields } from '../../adapter-kit/index.js';
import type { TurnRequest, VendorEvent } from '../../sdk/index.js';
import { errorSchema } from './failure.js';
import { type Items, itemSchema, rawItemSchema } from './items.js';
import { contextOf, tokenUsageSchema, trackTokens } from './tokens.js';

const { flag, objectOf, text } = fields;

/** The fields of every notification that the adapter reads, as of 0.177.3. */
export const paramsSchema = z
  .object({
    threadId: text,
    turnId: text,
    item: z.unknown().optional(),
    delta: text,
    tokenUsage: tokenUsageSchema,
    turn: objectOf({ id: text, status: text, error: errorSchema }),
    error: errorSchema,
    willRetry: flag,
    message: text,
    toModel: text,
  })
  .catch({});

export type Params = z.infer<typeof paramsSchema>;

/** Item types that carry neither an answer nor a tool call. */
const QUIET_ITEMS =
  /^(userMessage|hookPrompt|functionCallOutput|plan|reasoning|subAgentActivity|sleep|\w+ReviewMode)$/;

export interface Notifications {
  /** `own` is false for a subagent's thread, whose tools and tokens count but whose words do not. */
  read(method: string, params: Params, place: { own: boolean; inTurn: boolean }): VendorEvent[];
  /** The last message. Under a schema, progress messages look final too. */
  answer(): string | undefined;
  /** An item type that was not understood, which may have held the answer. */
  strange(): string | undefined;
  /** Whether anything shows that the model has replied: words, a call or tokens. */
  replied(): boolean;
}

export function readNotifications(request: TurnRequest, items: Items): Notifications {
  const tokens = trackTokens();
  let answer: string | undefined;
  let strange: string | undefined;
  let compacting = false;
  /** What the current reply has shown. A resumed thread can hide a tool call, so silence counts as one. */
  let reply = { spoke: false, called: false };
  let uncounted = false;
  let counted = false;

  const onItem = (raw: unknown, ended: boolean, own: boolean): VendorEvent[] => {
    const item = itemSchema.safeParse(raw).data;
    const tool = item ? items.tool(item, ended) : [];
    if (!own) return tool;
    if (tool.length > 0) reply.called = true;
    if (item?.type === 'contextCompaction') {
      compacting = !ended;
      return [{ type: 'compaction', phase: ended ? 'completed' : 'started' }];
    }
    if (item?.type === 'agentMessage' && item.text !== undefined) {
      if (!ended) return [];
      answer = item.text;
      reply.spoke = true;
      return [{ type: 'message', text: item.text }];
    }
    if (tool.length === 0 && !QUIET_ITEMS.test(item?.type ?? '')) strange = item?.type ?? 'untyped';
    return tool;
  };

  const onTokens = ({ threadId = '', tokenUsage }: Params, own: boolean): VendorEvent[] => {
    const { fresh, events } = tokens.add(threadId, tokenUsage);
    if (!own) return events;
    events.push(...contextOf(tokenUsage));
    if (!fresh || compacting) return events;
    counted = true;
    // The update comes once a reply's tools have run. One that seemed final and was not is counted late.
    if (uncounted) events.push({ type: 'round' });
    uncounted = reply.spoke && !reply.called;
    if (!uncounted) events.push({ type: 'round' });
    reply = { spoke: false, called: false };
    return events;
  };

  return {
    answer: () => answer,
    strange: () => strange,
    replied: () => counted || reply.spoke || reply.called,
    read(method, params, { own, inTurn }) {
      switch (method) {
        case 'item/started':
        case 'item/completed':
          return onItem(params.item, method === 'item/completed', own);
        case 'rawResponseItem/completed': {
          const item = rawItemSchema.safeParse(params.item).data;
          if (item && own) reply.called = true;
          return item ? items.raw(item) : [];
        }
        case 'item/agentMessage/delta':
          return own && params.delta ? [{ type: 'text_delta', text: params.delta }] : [];
        case 'thread/tokenUsage/updated':
          if (inTurn) return onTokens(params, own);
          tokens.baseline(params.threadId ?? '', params.tokenUsage);
          return [];
        case 'model/rerouted': {
          const message = `Codex used ${params.toModel}, not ${request.model ?? 'the default model'}.`;
          return own
            ? [
                { type: 'session', model: params.toModel },
                { type: 'warning', message },
              ]
            : [];
        }
        case 'warning':
          return params.message ? [{ type: 'warning', message: params.message }] : [];
        default:
          return [];
      }
    },
  };
}
