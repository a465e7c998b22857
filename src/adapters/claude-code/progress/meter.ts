import type { Step, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import { controlRequest } from '../input.js';
import type { ByModel, Message, Of } from '../messages.js';
import { type Row, rowOf, tokensIn, trackSpend, usageOf } from '../spend.js';

const askUsage = (id: string): object => controlRequest(id, 'get_usage', { skip_behaviors: true });

const isResumed = (request: TurnRequest): boolean => Boolean(request.resume || request.continue);

/** Claude Code's totals run over the whole conversation, so a token budget needs to know where they began. */
export function askEarlierSpend(request: TurnRequest): object[] {
  return request.budgetTokens && isResumed(request) ? [askUsage('usage-before')] : [];
}

export interface Meter {
  /** The tokens so far, after each model round. Money is known only with a result. */
  read(message: Message): Step | undefined;
  result(result: Of<'result'>): VendorEvent[];
  /** Counts anew, for a further prompt. */
  restart(): void;
}

export function createMeter(request: TurnRequest): Meter {
  let spend = trackSpend(isResumed(request));
  const replies = new Map<string | undefined, Row>();
  let mainReply: string | undefined;
  /** The conversation's totals before this prompt, and at the last result. */
  let before: ByModel | undefined = isResumed(request) ? undefined : {};
  let latest: ByModel | undefined;
  /** The stream lacks a subagent's output tokens and all of a compaction's, so Claude Code must be asked. */
  let streamFallsShort = false;
  let reported = 0;
  let asked = 0;

  /** Every source can only fall short of the truth, so the highest stands. */
  const report = (rows: Row[]): Step | undefined => {
    const usage = usageOf(rows);
    if (!usage || tokensIn(usage) <= reported) return undefined;
    reported = tokensIn(usage);
    return { events: [{ type: 'usage', usage }] };
  };

  return {
    read(message) {
      switch (message.type) {
        case 'stream_event': {
          const { usage, message: opening } = message.event;
          if (message.parent_tool_use_id) return undefined;
          if (opening) {
            mainReply = opening.id;
            replies.set(mainReply, rowOf(opening.usage));
          }
          if (!usage) return undefined;
          replies.set(mainReply, rowOf(usage, replies.get(mainReply)));
          return report([...replies.values()]);
        }
        case 'assistant':
          streamFallsShort ||= Boolean(message.parent_tool_use_id);
          if (replies.has(message.message.id)) return undefined;
          replies.set(message.message.id, rowOf(message.message.usage));
          return report([...replies.values()]);
        case 'system':
          streamFallsShort ||= message.subtype === 'compact_boundary';
          return undefined;
        case 'user':
          return request.budgetTokens && streamFallsShort
            ? { send: [askUsage(`usage-${++asked}`)] }
            : undefined;
        case 'control_response': {
          const totals = message.response.response?.session?.model_usage;
          if (message.response.request_id === 'usage-before') before = totals;
          return (
            totals && before && report([...Object.values(totals), ...Object.values(before).map(negated)])
          );
        }
        default:
          return undefined;
      }
    },
    result(result) {
      latest = result.modelUsage;
      const events = spend(result);
      for (const event of events) if (event.type === 'usage' && event.usage) reported = tokensIn(event.usage);
      return events;
    },
    restart() {
      spend = trackSpend(true);
      replies.clear();
      [before, reported, streamFallsShort] = [latest, 0, false];
    },
  };
}

const negated = (row: Row): Row => ({
  inputTokens: -(row.inputTokens ?? 0),
  outputTokens: -(row.outputTokens ?? 0),
  cacheReadInputTokens: -(row.cacheReadInputTokens ?? 0),
  cacheCreationInputTokens: -(row.cacheCreationInputTokens ?? 0),
});
