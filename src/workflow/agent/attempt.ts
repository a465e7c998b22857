import { setTimeout as sleep } from 'node:timers/promises';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { ProcessIdentity } from '../../base/process/tree.js';
import type { BlobRef } from '../../base/store/blobs.js';
import { oneLine } from '../../base/text/plain.js';
import type { Failure, Notice, TurnEvent, TurnResult } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { remainingBudgets } from '../../turn/running/budget.js';
import { addSpend } from '../../turn/spend.js';
import { startTappedTurn } from '../../turn/turn.js';
import { budgetsWithin, overBudget, unmeteredTurn } from '../budget.js';
import type { Payload, Spend } from '../journal/entries.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import { logPath } from '../logs/log-file.js';
import { startTranscript, type Transcript } from '../logs/transcript.js';
import type { AgentCall } from './call.js';
import { stopIfUsedUp, trackSpend } from './spending.js';

type AttemptLeg = Pick<
  Leg,
  'place' | 'adapters' | 'settings' | 'state' | 'journal' | 'limits' | 'work' | 'signal'
>;

const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 60_000;

/** Throws unless another turn may start now. */
export function requireHeadroom(leg: AttemptLeg): void {
  leg.signal.throwIfAborted();
  const refusal = overBudget(leg.settings, leg.state.spend, 'reached') ?? leg.limits.unmetered;
  if (!refusal) return;
  leg.limits.refusal ??= refusal;
  throw refusal;
}

/** Runs turns until one answers, and so is in the journal. Throws the failure of the last. Each turn has the `known` notices. */
export async function attemptUntilAnswered(
  leg: AttemptLeg,
  call: number,
  agent: AgentCall,
  turn: TurnOptions,
  known: Notice[] = [],
): Promise<void> {
  const signal = turn.signal ? AbortSignal.any([leg.signal, turn.signal]) : leg.signal;
  let { prompt } = turn;
  let spent: Spend = {};
  for (let attempt = 1; ; attempt++) {
    const ended = await runAttempt(
      leg,
      call,
      agent,
      {
        ...turn,
        ...remainingBudgets(turn, spent),
        prompt,
        signal,
      },
      known,
    );
    const { error } = ended;
    spent = addSpend(spent, ended);
    if (!error) return;
    leg.signal.throwIfAborted();
    // The turn knows only its share, so the run says which budget it was.
    if (error.code === 'budget') requireHeadroom(leg);
    if (attempt === agent.maxAttempts || !(error.retryable || error.code === 'schema')) {
      throw Object.assign(new HarnError(error.code, error.message), { retryable: error.retryable });
    }
    if (error.code === 'schema') {
      prompt = `${turn.prompt}\n\nAn earlier answer was rejected. ${error.message}`;
    } else {
      // Jitter keeps agents that met one rate limit together from coming back together.
      const backoff =
        Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS) * (1 + Math.random() / 4);
      await sleep(backoff, undefined, { signal }).catch(() => {});
    }
  }
}

async function runAttempt(
  leg: AttemptLeg,
  call: number,
  { adapter }: AgentCall,
  turn: TurnOptions,
  known: Notice[],
): Promise<TurnResult> {
  const { id, capabilities } = adapter.profile;
  const citations = await leg.adapters.citeRecords(adapter, leg.signal);
  requireHeadroom(leg);

  const transcript = startTranscript(turn);
  const onStart = (process: ProcessIdentity, stop: (failure: Failure) => void): void => {
    if ((leg.state.adapters.get(id)?.used.seq ?? 0) < lastLeg(leg.state).start.seq) {
      const { sessionId, cost } = capabilities;
      const claims = { sessionId: sessionId?.support ?? 'unknown', cost: cost?.support ?? 'unknown' };
      leg.journal.record({
        type: 'adapter_used',
        adapter: id,
        release: adapter.release,
        claims,
        ...citations,
      });
    }
    leg.journal.record({ type: 'attempt_started', call, process, logged: true });
    transcript.open(logPath(leg.place.folder, call, leg.state.agents.get(call)?.facts.attempts ?? 1));
    leg.limits.stoppers.set(call, stop);
    stopIfUsedUp(leg);
  };
  const spending = trackSpend(leg, call);
  const onEvent = (event: TurnEvent): void => {
    if (event.type === 'usage') spending.add(event);
    transcript.onEvent(event);
    turn.onEvent?.(event);
  };

  const { subscriptionOnly } = leg.settings;
  const budgets = budgetsWithin(leg.settings, leg.state.spend, turn, adapter);
  const started = await startTappedTurn(
    adapter,
    { ...turn, ...budgets, subscriptionOnly, onEvent },
    { onStart, onOutput: transcript.onOutput, notices: known, keepsNoEvents: true },
  );
  const ended = await started.result.finally(() => {
    spending.end();
    leg.limits.stoppers.delete(call);
  });

  const { costUsd, usage, durationMs, error } = ended;
  const facts = { call, costUsd, usage, durationMs, log: closeLog(leg, transcript) };
  const names = { sessionId: ended.sessionId?.slice(0, 1000), model: ended.model && oneLine(ended.model) };
  const json = ended.ok ? JSON.stringify(turn.schema ? ended.output : ended.text) : undefined;
  const store = (value: string): Promise<Payload> =>
    leg.journal.store(value).catch((failure: unknown) => {
      leg.journal.record({ type: 'attempt_spent', call, costUsd, usage });
      throw failure;
    });
  const result = json === undefined ? undefined : await store(json);
  const tools = result && ended.tools && (await store(JSON.stringify(ended.tools)));
  const notices = ended.notices.length > 0 ? ended.notices : undefined;
  const fault = error && { code: error.code, message: error.message };
  leg.journal.record({ type: 'attempt_ended', ...facts, ...names, notices, tools, result, error: fault });
  if (ended.ok) leg.limits.unmetered ??= unmeteredTurn(leg.settings, id, ended);
  for (const warning of ended.warnings) leg.journal.warn(`${id}: ${warning}`);
  return ended;
}

/** An answer that was paid for is worth more than its log, so a log that cannot be written is only a warning. */
function closeLog({ journal }: AttemptLeg, transcript: Transcript): BlobRef | undefined {
  try {
    return transcript.close();
  } catch (error) {
    journal.warn(ioError("write an agent's log", error).message);
    return undefined;
  }
}
