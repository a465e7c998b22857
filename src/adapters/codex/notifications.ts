import * as z from 'zod';
import type { TurnRequest, VendorEvent } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';
import { errorSchema } from './failure.js';
import { type Items, itemSchema, rawItemSchema } from './items.js';
import { collectAnswer } from './progress/answer.js';
import { countRounds, type Rounds } from './progress/rounds.js';
import { contextOf, countsSchema, type Tokens, tokenUsageSchema } from './progress/tokens.js';

const { flag, objectOf, text } = fields;

/** The fields of every notification that the adapter reads, as of 0.177.3. */
export const paramsSchema = z
  .object({
    threadId: text,
    turnId: text,
    item: z.unknown().optional(),
    delta: text,
    tokenUsage: tokenUsageSchema,
    usage: countsSchema,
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
  /** The final answer or, where there is none, the last progress note. */
  answer(): string | undefined;
  doubts(): VendorEvent[];
  /** One of Codex's turns has started, so a compaction that failed in the last is over. */
  begin(): void;
  isCompacting(): boolean;
  /** An item type that was not understood, which may have held the answer. */
  strange(): string | undefined;
  /** Whether anything shows that the model has replied: words, a call or tokens. */
  replied(): boolean;
}

/** Reads the notifications of one prompt. */
export function readNotifications(request: TurnRequest, items: Items, tokens: Tokens): Notifications {
  const answer = collectAnswer(request);
  const ownRounds = countRounds();
  const subagentRounds = new Map<string, Rounds>();
  let strange: string | undefined;
  let compaction: 'uncounted' | 'counted' | undefined;

  const roundsOf = ({ threadId = '' }: Params, own: boolean): Rounds => {
    if (own) return ownRounds;
    const rounds = subagentRounds.get(threadId) ?? countRounds();
    subagentRounds.set(threadId, rounds);
    return rounds;
  };

  const onCompaction = (ended: boolean): VendorEvent[] => {
    const isMissing = ended && compaction === 'uncounted';
    compaction = ended ? undefined : 'uncounted';
    const event = { type: 'compaction', phase: ended ? 'completed' : 'started' } as const;
    const message = 'Codex reported no tokens for a compaction, so the usage leaves them out.';
    return isMissing ? [event, { type: 'warning', message }] : [event];
  };

  const onItem = (params: Params, ended: boolean, own: boolean): VendorEvent[] => {
    const item = itemSchema.safeParse(params.item).data;
    const tool = item ? items.tool(item, ended) : [];
    const said = item?.type === 'agentMessage' ? item.text : undefined;
    if (tool.length > 0) roundsOf(params, own).saw('called');
    if (ended && said !== undefined) roundsOf(params, own).saw('spoke');
    if (!own) return tool;
    if (item?.type === 'contextCompaction') return onCompaction(ended);
    if (item?.type === 'userMessage' || item?.type === 'hookPrompt') answer.supersede();
    if (said !== undefined) {
      if (!ended) return [];
      answer.add(said, item?.phase);
      return [{ type: 'message', text: said }];
    }
    if (tool.length === 0 && !QUIET_ITEMS.test(item?.type ?? '')) strange = item?.type ?? 'untyped';
    return tool;
  };

  const onSpend = (events: VendorEvent[], own: boolean): VendorEvent[] => {
    if (own && compaction && events.length > 0) compaction = 'counted';
    return events;
  };

  const onTokens = (params: Params, own: boolean): VendorEvent[] => {
    const { fresh, events } = tokens.add(params.threadId ?? '', params.tokenUsage);
    return [
      ...onSpend(events, own),
      ...(own ? contextOf(params.tokenUsage) : []),
      ...(fresh && !(own && compaction) ? roundsOf(params, own).close() : []),
    ];
  };

  return {
    answer: answer.text,
    doubts: answer.doubts,
    begin() {
      compaction = undefined;
    },
    isCompacting: () => compaction !== undefined,
    strange: () => strange,
    replied: ownRounds.replied,
    read(method, params, { own, inTurn }) {
      switch (method) {
        case 'item/started':
        case 'item/completed':
          return onItem(params, method === 'item/completed', own);
        case 'rawResponseItem/completed': {
          const item = rawItemSchema.safeParse(params.item).data;
          if (item) roundsOf(params, own).saw('called');
          return item ? items.raw(item) : [];
        }
        case 'rawResponse/completed':
          return onSpend(tokens.addReply(params.threadId ?? '', params.usage), own);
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
