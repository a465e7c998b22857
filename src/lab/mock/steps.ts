import type { Usage } from '../../sdk/index.js';
import type { Attempt } from '../actions/action.js';
import { STEP_ACTIONS, TOOL_STEPS } from '../actions/index.js';
import type { Reply } from '../model/script.js';
import type { MockStep, MockToolCall } from './types.js';

export type StepAttempt = Attempt & { kind: MockToolCall['step'] };

export function attemptOf(step: MockStep): StepAttempt | undefined {
  const kind = TOOL_STEPS.find((name) => step[name] !== undefined);
  return kind && { kind, ...STEP_ACTIONS[kind].parse(step[kind]) };
}

/**
 * Parts the steps into those of the model's next answer, which end with a call or an error, and the rest. The answer
 * starts after any error that `isSpent`, since a failed request comes again unchanged and must then get further.
 */
export function nextRound(
  steps: readonly MockStep[],
  isSpent: (step: MockStep) => boolean,
): [round: MockStep[], rest: MockStep[]] {
  const at = steps.findIndex((step) => step.error !== undefined || attemptOf(step));
  const [round, rest] = at < 0 ? [[...steps], []] : [steps.slice(0, at + 1), steps.slice(at + 1)];
  return round.some(isSpent) ? nextRound(rest, isSpent) : [round, rest];
}

export function failureOf(error: NonNullable<MockStep['error']>): Reply {
  const failure = typeof error === 'number' ? { status: error } : error;
  // A CLI may take a 429 for final unless it says when to try again, as a real provider's does.
  return failure.status === 429 ? { ...failure, headers: { 'retry-after': '1' } } : failure;
}

/** The sum of what the steps state. A count that none states is left to the server's default. */
export function usageOf(steps: readonly MockStep[]): Partial<Usage> {
  const sum: Record<string, number> = {};
  for (const [name, count] of steps.flatMap(({ usage = {} }) => Object.entries(usage)))
    if (count !== undefined) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}
