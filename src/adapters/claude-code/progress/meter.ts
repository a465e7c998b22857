import type { Step, TurnRequest, VendorEvent } from '../../../sdk/index.js';
import { controlRequest } from '../input.js';
import type { ByModel, Message, Of } from '../messages.js';
import { type Row, riseOf, rowOf, tokensIn, trackSpend, usageOf } from '../spend.js';

/** The same costs, added in another order, differ by less. */
const ROUNDING_USD = 1e-9;

const askUsage = (id: string): object => controlRequest(id, 'get_usage', { skip_behaviors: true });

const isResumed = (request: TurnRequest): boolean => Boolean(request.resume || request.continue);

const hasBudget = (request: TurnRequest): boolean => Boolean(request.budgetTokens || request.budgetUsd);

/** Claude Code's totals run over the whole conversation, so a budget needs to know where they began. */
export function askEarlierSpend(request: TurnRequest): object[] {
  return hasBudget(request) && isResumed(request) ? [askUsage('usage-before')] : [];
}

export interface Meter {
  /** The tokens so far, after each model round. Money comes with a result or, under a money budget, by asking. */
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
  let reportedUsd = 0;
  let asked = 0;
  const ask = (): object[] => [askUsage(`usage-${++asked}`)];

  /** Every source can only fall short of the truth, so the highest stands. */
  const report = (rows: Row[]): Step | undefined => {
    const usage = usageOf(rows);
    if (!usage || tokensIn(usage) <= reported) return undefined;
    reported = tokensIn(usage);
    return { events: [{ type: 'usage', usage }] };
  };

  /** Several turns can share a budget, and Claude Code's own cap knows only of this one. */
  const reportTotals = (rows: Row[]): Step | undefined => {
    const costUsd = rows.reduce((total, { costUSD = 0 }) => total + costUSD, 0);
    const tokens = report(rows);
    if (!request.budgetUsd || costUsd <= reportedUsd + ROUNDING_USD) return tokens;
    reportedUsd = costUsd;
    return { events: [{ type: 'usage', usage: tokens && usageOf(rows), costUsd }] };
  };

  const count = (result: Of<'result'>): VendorEvent[] => {
    const { modelUsage } = result;
    // Claude Code's own increment would hold again what was asked for.
    const rise = modelUsage && latest && hasAsked ? riseOf(modelUsage, latest) : undefined;
    const events = spend(rise ? { ...result, model_usage_since_last_result: rise } : result);
    latest = modelUsage;
    for (const event of events) {
      if (event.type !== 'usage') continue;
      if (event.usage) reported = tokensIn(event.usage);
      reportedUsd = event.costUsd ?? reportedUsd;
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
          return { ...report([...replies.values()]), ...(request.budgetUsd && { send: ask() }) };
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
          return hasBudget(request) && streamFallsShort ? { send: ask() } : undefined;
        case 'control_response': {
          const { request_id: id, response } = message.response;
          const { model_usage: totals, total_cost_usd } = response?.session ?? {};
          if (id === 'usage-before') before = totals;
          if (id !== 'usage-rest')
            return totals && before && reportTotals(Object.values(riseOf(totals, before)));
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
      [before, reported, reportedUsd, streamFallsShort] = [latest, 0, 0, false];
    },
  };
}
