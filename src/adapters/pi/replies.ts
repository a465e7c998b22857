import type { Failure, Usage, VendorEvent } from '../../sdk/index.js';
import { classify } from '../../sdk/kit/index.js';
import { type PiRecord, type PiUsage, textOf } from './messages.js';

/** What the model says and spends in one turn. */
export interface Replies {
  read(record: PiRecord): VendorEvent[];
  /** Why the last reply is no answer, if it is none. A later reply, as after a retry, clears it. */
  failure(): Failure | undefined;
}

const STOPS = new Map<string | undefined, Failure>([
  ['aborted', { code: 'interrupted', message: 'pi stopped the turn.' }],
  [
    'length',
    { code: 'vendor', message: 'The model stopped at a token limit, so its answer may be cut off.' },
  ],
]);

/** A failed request's message starts with its HTTP status, if it had one. */
export function failureOf(message = 'No reason was given.'): Failure {
  if (/^No (API key|model)/.test(message)) return { code: 'auth', message };
  if (/^(Connection error|Request timed out|terminated)/.test(message)) return { code: 'upstream', message };
  const status = /^[45]\d\d\b/.exec(message)?.[0];
  return { code: classify(message, status ? Number(status) : undefined), message };
}

const tokensOf = ({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }: PiUsage = {}): number =>
  input + output + cacheRead + cacheWrite;

export function readReplies(windowTokens: number | undefined): Replies {
  const total: Required<Usage> = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
  let costUsd = 0;
  let failure: Failure | undefined;
  let calledTools = false;

  // pi writes zeros where it has no count or no price.
  const spend = (usage: PiUsage): VendorEvent[] => {
    if (!usage || tokensOf(usage) === 0) return [];
    total.inputTokens += usage.input ?? 0;
    total.outputTokens += usage.output ?? 0;
    total.cacheReadTokens += usage.cacheRead ?? 0;
    total.cacheWriteTokens += usage.cacheWrite ?? 0;
    costUsd += usage.cost?.total ?? 0;
    return [{ type: 'usage', usage: { ...total }, costUsd: Number(costUsd.toFixed(10)) || undefined }];
  };

  const ended = ({
    role,
    content,
    usage,
    stopReason,
    errorMessage,
  }: NonNullable<PiRecord['message']>): VendorEvent[] => {
    if (role !== 'assistant') return spend(usage);
    failure = stopReason === 'error' ? failureOf(errorMessage) : STOPS.get(stopReason);
    calledTools = stopReason === 'toolUse';
    const [text, usedTokens] = [textOf(content), tokensOf(usage)];
    const events: VendorEvent[] = text.trim() && stopReason !== 'error' ? [{ type: 'message', text }] : [];
    if (usedTokens && windowTokens) events.push({ type: 'context', usedTokens, windowTokens });
    return [...events, ...spend(usage)];
  };

  return {
    read({ type, message, assistantMessageEvent: update, result, errorMessage }) {
      switch (type) {
        case 'message_update':
          return update?.type === 'text_delta' && update.delta
            ? [{ type: 'text_delta', text: update.delta }]
            : [];
        case 'message_end':
          return message ? ended(message) : [];
        case 'turn_start': {
          // Not at `turn_end`: a tool can end the turn, and then no further request follows.
          const events: VendorEvent[] = calledTools ? [{ type: 'round' }] : [];
          calledTools = false;
          return events;
        }
        case 'auto_retry_start':
        case 'summarization_retry_scheduled':
          return [{ type: 'retry', message: errorMessage ?? 'A request failed.' }];
        case 'compaction_start':
          return [{ type: 'compaction', phase: 'started' }];
        case 'compaction_end':
          if (result) return [{ type: 'compaction', phase: 'completed' }, ...spend(result.usage)];
          return errorMessage ? [{ type: 'warning', message: errorMessage }] : [];
        default:
          return [];
      }
    },
    failure: () => failure,
  };
}
