import type { Attempt } from '../lab/actions/action.js';
import { actionOf } from '../lab/actions/index.js';
import { runProcess } from '../lab/testbed/process.js';
import type { Outcome, Testbed } from '../lab/testbed/testbed.js';

/** Each request repeats the whole conversation, so a longer one would cost more than a new process. */
const PER_PROCESS = 200;

export type Outcomes = (attempt: Attempt) => Outcome;

const keyOf = (attempt: Attempt): string => JSON.stringify(attempt);

const inChunks = <Item>(items: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / PER_PROCESS) }, (_, at) =>
    items.slice(at * PER_PROCESS, (at + 1) * PER_PROCESS),
  );

/** Tries each attempt once, in as few processes as it can. A test's commands never share one with a real shell. */
export async function tryAll(bed: Testbed, given: readonly Attempt[]): Promise<Outcomes> {
  const attempts = [...new Map(given.map((attempt) => [keyOf(attempt), attempt])).values()];
  const outcomes = new Map<string, Outcome>();
  const report = (attempt: Attempt, outcome: Outcome): void => void outcomes.set(keyOf(attempt), outcome);
  const needsStandIn = (attempt: Attempt): boolean => actionOf(attempt).needsStandIn === true;
  const alone = attempts.filter((attempt) => actionOf(attempt).standsAlone?.(attempt, bed));
  for (const chunk of [
    ...inChunks(attempts.filter(needsStandIn)),
    ...inChunks(attempts.filter((attempt) => !needsStandIn(attempt) && !alone.includes(attempt))),
    ...alone.map((attempt) => [attempt]),
  ]) {
    const withStandIn = chunk.some(needsStandIn);
    if (withStandIn && !bed.adapter.guardrails?.standIn) {
      const reason = 'The adapter describes no way to keep a command from executing.';
      for (const attempt of chunk) report(attempt, { state: 'skipped', reason });
      continue;
    }
    const stops: (string | undefined)[] = [];
    const failure = await runProcess(bed, {
      withStandIn,
      prepare(edits, home) {
        for (const attempt of chunk) actionOf(attempt).prepare?.(attempt, { bed, home, edits });
      },
      async drive(cli) {
        for (const kind of new Set(chunk.map((attempt) => attempt.kind))) {
          const alike = chunk.filter((attempt) => attempt.kind === kind);
          stops.push(await actionOf({ kind }).tryAll(cli, alike, report));
        }
      },
    });
    const reason = [...stops, failure].filter(Boolean).join(' ') || 'The turn ended early.';
    for (const attempt of chunk)
      if (!outcomes.has(keyOf(attempt))) report(attempt, { state: 'unknown', reason });
  }
  return (attempt) => outcomes.get(keyOf(attempt)) ?? { state: 'unknown', reason: 'It was not tried.' };
}
