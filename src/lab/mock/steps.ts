import type { Redirect, ToolCall, Usage } from '../../sdk/index.js';
import type { Attempt } from '../actions/action.js';
import { STEP_ACTIONS, TOOL_STEPS } from '../actions/index.js';
import type { MockReply, MockStep } from './types.js';

/** What one answer of the model holds. Every round but the last ends with a call. */
export interface Round {
  steps: MockStep[];
  attempt?: Attempt & { kind: (typeof TOOL_STEPS)[number] };
  /** Absent where the adapter does not describe it. */
  call?: ToolCall;
  /** It carries on the attempt of the round before. */
  isSequel?: boolean;
}

function attemptOf(step: MockStep): Round['attempt'] {
  const kind = TOOL_STEPS.find((name) => step[name] !== undefined);
  return kind && { kind, ...STEP_ACTIONS[kind].parse(step[kind]) };
}

/** The steps as one vendor's model plays them, for a CLI that works in `folder`. */
export function roundsOf(
  steps: readonly MockStep[],
  redirect: Redirect,
  folder: string,
  system: string,
): Round[] {
  const rounds: Round[] = [];
  let pending: MockStep[] = [];
  for (const step of steps) {
    pending.push(step);
    const attempt = attemptOf(step);
    if (!attempt) continue;
    const [call, ...sequels] = STEP_ACTIONS[attempt.kind].calls(attempt, redirect, folder, system) ?? [];
    rounds.push(
      { steps: pending, attempt, call },
      ...sequels.map((call) => ({ steps: [], attempt, call, isSequel: true })),
    );
    pending = [];
  }
  return [...rounds, { steps: pending }];
}

/** The replies to the conversations that steps start, such as a subagent's, each with the index of the script's own. */
export function innerReplies(steps: readonly MockStep[], index: number): (MockReply & { index: number })[] {
  return steps
    .flatMap((step) => attemptOf(step) ?? [])
    .flatMap((attempt) => STEP_ACTIONS[attempt.kind].replies?.(attempt) ?? [])
    .flatMap((reply) => [...innerReplies(reply.steps, index), { ...reply, index }]);
}

/** The sum of what the steps state. A count that none states is left to the server's default. */
export function usageOf(steps: readonly MockStep[]): Partial<Usage> {
  const sum: Record<string, number> = {};
  for (const [name, count] of steps.flatMap(({ usage = {} }) => Object.entries(usage)))
    if (count !== undefined) sum[name] = (sum[name] ?? 0) + count;
  return sum;
}
