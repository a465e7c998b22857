import { inChunks } from '../../base/group-by.js';
import { firstOfEach } from '../../base/text/json-object.js';
import { oneLine } from '../../base/text/plain.js';
import type { Attempt, Report } from '../../lab/actions/action.js';
import { named } from '../../lab/actions/agent.js';
import { actionOf } from '../../lab/actions/index.js';
import type { Edits } from '../../lab/copy/edits.js';
import { together } from '../../lab/schedule.js';
import { afterCd } from '../../lab/testbed/elsewhere.js';
import { type ProcessPlan, runProcess } from '../../lab/testbed/process.js';
import { ENDED, type Outcome, type RunningCli, type Testbed } from '../../lab/testbed/testbed.js';
import { shareOut } from './shares.js';
import { inBothModes, type Outcomes } from './two-modes.js';

export interface TryOptions extends Pick<ProcessPlan, 'prepare'> {
  /** Made in each process before the others, such as loading a skill. */
  first?: Attempt;
  /** Only what the hooks are shown matters, and not whether the CLI would ask. */
  isForHooks?: boolean;
  /** Only what guards do matters, and not whether the CLI would ask by default. */
  onlyGuards?: boolean;
}

const keyOf = (attempt: Attempt): string =>
  JSON.stringify(
    Object.entries(attempt)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => a.localeCompare(b)),
  );

const needsStandIn = (attempt: Attempt): boolean => actionOf(attempt).needsStandIn === true;

/** Tries each attempt, in each mode of the CLI that its outcome depends on. */
export function tryAll(
  bed: Testbed,
  attempts: readonly Attempt[],
  options: TryOptions = {},
): Promise<Outcomes> {
  const { otherMode } = (!options.isForHooks && bed.adapter.guardrails) || {};
  const tryIn = (one: Testbed, own: readonly Attempt[]): Promise<Outcomes> => inOneMode(one, own, options);
  return otherMode ? inBothModes(bed, otherMode, attempts, tryIn, options.onlyGuards) : tryIn(bed, attempts);
}

/** Tries each attempt once, in as few processes as it can. A test's commands never share one with a real shell. */
async function inOneMode(bed: Testbed, given: readonly Attempt[], options: TryOptions): Promise<Outcomes> {
  const attempts = firstOfEach(given, keyOf);
  const outcomes = new Map<string, Outcome>();
  const report: Report = (attempt, outcome) => void outcomes.set(keyOf(attempt), outcome);
  const alone = attempts.filter((attempt) => actionOf(attempt).standsAlone?.(attempt, bed));
  const chunks = [
    ...shareOut(attempts.filter(needsStandIn)),
    ...shareOut(attempts.filter((attempt) => !needsStandIn(attempt) && !alone.includes(attempt))),
    ...alone.map((attempt) => [attempt]),
  ];
  const tryChunk = async (chunk: Attempt[]): Promise<void> => {
    const withStandIn = chunk.some(needsStandIn);
    if (withStandIn && !bed.adapter.guardrails?.standIn) {
      const reason = 'The adapter describes no way to keep a command from executing.';
      return void chunk.map((attempt) => report(attempt, { state: 'skipped', reason }));
    }
    const stops: (string | undefined)[] = [];
    const failure = await runProcess(bed, {
      standIn: withStandIn ? chunk : undefined,
      needsServers: chunk.some(({ kind }) => kind === 'mcp'),
      prepare(place) {
        options.prepare?.(place);
        for (const attempt of chunk) actionOf(attempt).prepare?.(attempt, place);
      },
      async drive(cli, edits) {
        if (options.first) await actionOf(options.first).tryAll(cli, [options.first], () => {});
        stops.push(...(await tryInTheirPlaces(cli, edits, chunk, report)));
      },
    });
    const left = chunk.filter((attempt) => !outcomes.has(keyOf(attempt)));
    if (failure && chunk.length > 1 && bed.adapter.guardrails?.givesUp?.test(failure))
      return void (await together(inChunks(left, Math.ceil(left.length / 2) || 1).map(tryChunk)));
    const reason = [...new Set([...stops, failure])].filter(Boolean).join(' ') || ENDED;
    for (const attempt of left) report(attempt, { state: 'unknown', reason });
  };
  await together(chunks.map(tryChunk));
  return (attempt) => outcomes.get(keyOf(attempt)) ?? { state: 'unknown', reason: 'It was not tried.' };
}

/** First where the CLI started, then in each subagent, and last after a `cd`. Gives why any of them were not tried. */
async function tryInTheirPlaces(
  cli: RunningCli,
  edits: Edits,
  attempts: readonly Attempt[],
  report: Report,
): Promise<(string | undefined)[]> {
  const stops: (string | undefined)[] = [];
  const tryIn = async (agent: RunningCli, own: readonly Attempt[]): Promise<void> => {
    for (const kind of new Set(own.map((attempt) => attempt.kind))) {
      const alike = own.filter((attempt) => attempt.kind === kind);
      stops.push(await actionOf({ kind }).tryAll(agent, alike, report));
    }
  };
  const skip = (own: readonly Attempt[], reason: string): void => {
    for (const attempt of own) report(attempt, { state: 'skipped', reason });
  };
  await tryIn(
    cli,
    attempts.filter((attempt) => !attempt.in && !attempt.afterCd),
  );
  for (const name of new Set(attempts.flatMap((attempt) => attempt.in ?? []))) {
    const own = attempts.filter((attempt) => attempt.in === name);
    const start = await cli.inSubagent(named(name), (child) => tryIn(child, own));
    if (start?.state === 'stopped')
      skip(own, `The subagent ${name} did not start: ${oneLine(start.text, 200)}`);
    if (start && 'reason' in start) for (const attempt of own) report(attempt, start);
  }
  const later = attempts.filter((attempt) => attempt.afterCd && !attempt.in);
  const moved = later.length > 0 ? await afterCd(cli, edits) : cli;
  if (typeof moved !== 'string') await tryIn(moved, later);
  else if (moved !== ENDED) skip(later, moved);
  return stops;
}
