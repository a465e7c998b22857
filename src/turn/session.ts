import { HarnError } from '../base/errors/harn-error.js';
import type { Adapter, TurnRequest } from '../sdk/index.js';
import type { Runnable } from './binary/binary.js';
import { requireFeature } from './options/features.js';
import { checkText } from './options/prompt.js';
import type { TurnOptions, TurnTaps } from './options/types.js';
import { planTurn } from './prepare.js';
import { remainingBudgets } from './running/budget.js';
import { addSpend, type Spend } from './spend.js';
import { prepareJob, startJob, type Turn } from './turn.js';

/** Images and attachments go with the first prompt. The budgets cover all prompts together; the other limits, each. */
export type SessionOptions = Omit<TurnOptions, 'prompt'>;

/** One conversation in one vendor process. */
export interface Session {
  /**
   * Starts a turn whose result has this prompt's own spend. After a failed turn the process is gone, and the next
   * prompt resumes the conversation in a new one. Throws a `HarnError` while a turn runs (`turn_running`), once the
   * session cannot go on (`session_ended`), and when a budget is used up (`budget`).
   */
  send(prompt: string): Turn;
  /** Interrupts a running turn, and ends the process. Safe to call at any time. */
  close(): Promise<void>;
}

/** Stands for the first prompt while the options are checked. The attachments follow it. */
const PLACEHOLDER = '.';

/** Rejects with a `HarnError` if the options cannot be honoured. The process starts with the first prompt. */
export function openSession(adapter: Adapter, options: SessionOptions = {}): Promise<Session> {
  return openTappedSession(adapter, options, {});
}

export async function openTappedSession(
  adapter: Runnable,
  options: SessionOptions,
  taps: TurnTaps,
): Promise<Session> {
  requireFeature(adapter, 'multiPrompt');
  if ('prompt' in options)
    throw new HarnError('usage', 'A session takes no prompt as an option.', { hint: 'Give it to send().' });
  const opening = await prepareJob(adapter, { ...options, prompt: PLACEHOLDER }, taps, true);
  let job = opening;
  let running: Turn | undefined;
  let sessionId: string | undefined;
  let spent: Spend = {};
  let closed = false;

  const requestFor = (text: string): TurnRequest => {
    const { request } = opening;
    const budgets = remainingBudgets(request, spent);
    if (!sessionId)
      return { ...request, ...budgets, prompt: text + request.prompt.slice(PLACEHOLDER.length) };
    const { images: _images, continue: _continue, fork: _fork, ...lasting } = request;
    return { ...lasting, ...budgets, prompt: text, resume: sessionId };
  };
  const close = async (): Promise<void> => {
    closed = true;
    options.signal?.removeEventListener('abort', close);
    running?.interrupt();
    await running?.result;
    await job.connection?.close();
  };
  options.signal?.addEventListener('abort', close);

  return {
    send(text) {
      const isAlive = job.connection?.isRunning();
      if (running)
        throw new HarnError('turn_running', 'A turn is still running.', {
          hint: 'Await its result, or steer it.',
        });
      if (closed || (sessionId && !isAlive && options.ephemeral))
        throw new HarnError('session_ended', 'The session is over.', { hint: 'Open another.' });
      checkText(text, 'prompt');
      const request = requestFor(text);
      // Planned even for a process that runs, since the planner may refuse this prompt.
      const plan = planTurn(adapter, request, job.host);
      job = isAlive ? { ...job, request, remarks: [] } : { ...opening, ...plan };
      const turn = startJob(job);
      const result = turn.result.then((ended) => {
        running = undefined;
        sessionId = ended.sessionId ?? sessionId;
        spent = addSpend(spent, ended);
        return ended;
      });
      running = { ...turn, result };
      return running;
    },
    close,
  };
}
