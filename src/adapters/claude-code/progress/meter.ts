import type { Step, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import { controlRequest } from '../input.js';
import type { ByModel, Message, Of } from '../messages.js';
import { type Row, riseOf, rowOf, tokensIn, trackSpend, usageOf } from '../spend.js';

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
  /** A subagent that is stopped brings no result, so what it spent since the last one must be asked for. */
  askForRest(): object[];
  isAsking(): boolean;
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
  /** A subagent has spoken since the last result. */
  let isBehind = false;
  let isAsking = false;
  let hasAsked = false;
  let reported = 0;
  let asked = 0;

  /** Every source can only fall short of the truth, so the highest stands. */
  const report = (rows: Row[]): Step | undefined => {
    const usage = usageOf(rows);
    if (!usage || tokensIn(usage) <= reported) return undefined;
    reported = tokensIn(usage);
    return { events: [{ type: 'usage', usage }] };
  };

  const count = (result: Of<'result'>): VendorEvent[] => {
    const { modelUsage } = result;
    // Claude Code's own increment would hold again what was asked for.
    const rise = modelUsage && latest && hasAsked ? riseOf(modelUsage, latest) : undefined;
    const events = spend(rise ? { ...result, model_usage_since_last_result: rise } : result);
    latest = modelUsage;
    for (const event of events) {
      if (event.type === 'usage' && event.usage) reported = tokensIn(event.usage);
    }
    return events;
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
          if (message.parent_tool_use_id) [streamFallsShort, isBehind] = [true, true];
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
          const { request_id: id, response } = message.response;
          const { model_usage: totals, total_cost_usd } = response?.session ?? {};
          if (id === 'usage-before') before = totals;
          if (id !== 'usage-rest') return totals && before && report(Object.values(riseOf(totals, before)));
          isAsking = false;
          if (!totals || !latest) return undefined;
          hasAsked = true;
          return { events: count({ type: 'result', errors: [], modelUsage: totals, total_cost_usd }) };
        }
        default:
          return undefined;
      }
    },
    result(result) {
      isBehind = false;
      return count(result);
    },
    askForRest() {
      if (!isBehind) return [];
      [isBehind, isAsking] = [false, true];
      return [askUsage('usage-rest')];
    },
    isAsking: () => isAsking,
    restart() {
      spend = trackSpend(true);
      replies.clear();
      [before, reported, streamFallsShort] = [latest, 0, false];
    },
  };
}
