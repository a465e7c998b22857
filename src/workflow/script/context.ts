import { format } from 'node:util';
import * as z from 'zod';
import { oneLine } from '../../base/text/plain.js';
import { callAgent } from '../agent/agent.js';
import type { WorkflowContext } from '../api.js';
import { callApprove, readApproval } from '../approval/approve.js';
import { callCheck, readCheck, requireCriteria } from '../check/check.js';
import { parseInput } from '../input.js';
import type { EntryBody } from '../journal/entries.js';
import type { Leg } from '../leg.js';
import { runParallel, runPipeline } from './fan-out.js';

const MAX_LOG_LENGTH = 16 * 1024;

const evidenceSchema = z.strictObject({
  label: z.string().min(1),
  status: z.enum(['passed', 'failed', 'unknown']),
  acceptanceIds: z.array(z.string()).default([]),
});

/** What the script is given. Once the leg has halted, it writes nothing and its new calls never settle. */
export function createContext(leg: Leg): WorkflowContext {
  /** A failure is in the journal whether or not the script looks, so it is no unhandled rejection. */
  const begin = <Value>(start: () => Promise<Value>): Promise<Value> => {
    if (leg.signal.aborted) return new Promise(() => {});
    try {
      const work = start();
      leg.work.track(work);
      return work;
    } catch (misuse) {
      return Promise.reject(misuse);
    }
  };
  const note = (body: EntryBody): void => {
    if (!leg.signal.aborted) leg.journal.record(body);
  };
  const agent = (prompt: unknown, options?: unknown): Promise<unknown> =>
    begin(() => callAgent(leg, prompt, options).then(({ value }) => value));
  const detailed = (prompt: unknown, options?: unknown): Promise<unknown> =>
    begin(() => callAgent(leg, prompt, options, { detailed: true }));
  /** A wait is neither a value nor an error, so that no `catch` or `finally` can carry the script past it. */
  const approve = (given: unknown): Promise<unknown> =>
    new Promise((resolve, reject) => {
      begin(() => callApprove(leg, readApproval(given))).then(
        (result) => result && !leg.signal.aborted && resolve(result),
        (error: unknown) => leg.signal.aborted || reject(error),
      );
    });

  return {
    approve: approve as WorkflowContext['approve'],
    agent: Object.assign(agent, { detailed }) as WorkflowContext['agent'],
    parallel: ((thunks: unknown) => runParallel(leg, thunks)) as WorkflowContext['parallel'],
    pipeline: ((items: unknown, ...stages: unknown[]) =>
      runPipeline(leg, items, stages)) as WorkflowContext['pipeline'],
    check: (command, options) => begin(() => callCheck(leg, readCheck(leg, command, options))),
    evidence(given) {
      const { label, status, acceptanceIds } = parseInput(evidenceSchema, given, 'evidence()');
      requireCriteria(leg, acceptanceIds);
      note({ type: 'evidence', label: oneLine(label, 1000), status, acceptanceIds });
    },
    stage: (title) => note({ type: 'stage', title: oneLine(format(title), 120) }),
    log: (text) => note({ type: 'log', text: format(text).slice(0, MAX_LOG_LENGTH) }),
    args: Object.freeze({ ...leg.settings.args }),
  };
}
