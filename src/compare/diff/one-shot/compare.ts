import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { settleAll } from '../../../base/settle.js';
import type { HostFacts, OneShotUse } from '../../../sdk/index.js';
import { onBoth, type Pair, type Side } from '../../sides.js';
import type { Recall } from '../recall.js';
import type { UseResult } from '../schemas.js';
import { plainUse, usesOf } from './common-uses.js';
import {
  accountOf,
  agree,
  endedFaults,
  type Fact,
  factsOf,
  factsSchema,
  isFlawless,
  lostFacts,
} from './facts.js';
import { droppedFlagUses, type HelpFlags, helpUse, readHelp } from './help.js';
import { runUse, type UseRun, type UseTarget } from './run-use.js';

/** A use is broken only if it worked on the old build and failed on the new one this many times out of as many. */
const RUNS = 3;

export interface OneShotOptions {
  recall: Recall;
  missing: HostFacts['missing'];
  onUse?(state: 'queued' | 'running' | 'done', name: string): void;
}

export interface OneShotComparison {
  uses: UseResult[];
  /** Of the prompt alone. */
  plain: Pair<UseRun>;
  flags: Pair<HelpFlags>;
}

const failedBefore = ({ name }: OneShotUse, run: UseRun): UseResult => ({
  name,
  status: 'failed_before',
  detail: `It does not work on the old build. ${accountOf(run)}`,
});

/** Runs every use on both builds, side by side, so that a busy machine slows both alike. */
export async function compareOneShot(
  targets: Pair<UseTarget>,
  options: OneShotOptions,
): Promise<OneShotComparison> {
  const { recall, missing, onUse } = options;
  const { mode, redirect } = targets.from;
  // Two programs for each use that is under way, and one of the uses only waits.
  const limit = pLimit(2 * Math.min(Math.ceil(availableParallelism() / 2) + 1, 4));
  const recalled = await recall.read('uses', factsSchema);
  const flawless: Pair<Record<string, Fact[]>> = { from: { ...recalled.from }, to: { ...recalled.to } };
  let patienceMs: number | undefined;
  const run = (side: Side, use: OneShotUse): Promise<UseRun> =>
    limit(async () => {
      onUse?.('running', use.name);
      const done = await runUse(targets[side], use, patienceMs);
      onUse?.('done', use.name);
      if (isFlawless(done)) flawless[side][use.name] = factsOf(done, mode);
      else delete flawless[side][use.name];
      return done;
    });
  const runBoth = (use: OneShotUse): Promise<Pair<UseRun>> => onBoth((side) => run(side, use));

  const judge = async (use: OneShotUse, first: Pair<UseRun>): Promise<UseResult> => {
    const { name } = use;
    const suspected = lostFacts(first.from, first.to, mode);
    let [symptoms, ended] = [suspected, endedFaults(first.from, first.to)];
    for (let runs = 1; runs < RUNS && symptoms.length + ended.length > 0; runs++) {
      const { from, to } = await runBoth(use);
      const [lost, gone] = [lostFacts(from, to, mode), endedFaults(from, to)];
      symptoms = symptoms.filter((symptom) => lost.includes(symptom));
      ended = ended.filter((fault) => gone.includes(fault));
    }
    const changed = ended.length > 0 && { noLonger: ended };
    if (symptoms.length > 0)
      return { name, status: 'broken', symptoms, detail: accountOf(first.to), ...changed };
    if (suspected.length === 0)
      return factsOf(first.from, mode).length > 0
        ? { name, status: 'kept', ...changed }
        : failedBefore(use, first.from);
    return { name, status: 'unsteady', detail: `In some runs and not in all, ${suspected[0]}.`, ...changed };
  };

  /** A remembered run spares a new one only if the other build now does just the same. It is never judged. */
  const tryUse = async (use: OneShotUse): Promise<UseResult> => {
    const { name } = use;
    const lack = use.needs && missing?.[use.needs];
    if (lack) onUse?.('done', name);
    if (lack) return { name, status: 'not_compared', detail: lack };
    const known = (recalled.from ?? recalled.to)?.[name];
    if (!known) return judge(use, await runBoth(use));
    const other = recalled.from ? 'to' : 'from';
    const done = await run(other, use);
    if (isFlawless(done) && agree(known, factsOf(done, mode))) return { name, status: 'kept' };
    return judge(use, await onBoth(async (side) => (side === other ? done : run(side, use))));
  };

  const [opening = plainUse(mode), ...later] = usesOf(mode, redirect);
  for (const { name } of [opening, ...later]) onUse?.('queued', name);
  const [plain, help] = await settleAll([runBoth(opening), runBoth(helpUse(mode))]);
  // A CLI may give stdin a few seconds before it goes on without it.
  patienceMs = 5000 + 3 * Math.max(plain.from.durationMs, plain.to.durationMs);
  const flags = { from: readHelp(help.from.stdout), to: readHelp(help.to.stdout) };
  const dropped = droppedFlagUses(mode, flags.from, flags.to).filter(
    (use) => !later.some(({ name }) => name === use.name),
  );

  // Where the prompt alone gets nowhere, every other use would only say so again.
  const isAlive = plain.from.request && plain.to.request;
  const first = plain.from.request ? await judge(opening, plain) : failedBefore(opening, plain.from);
  const rest = isAlive || first.status === 'unsteady' ? [...later, ...dropped] : [];
  const uses = await settleAll(rest.map(tryUse));
  await onBoth((side) => recall.write('uses', side, flawless[side]));
  return { uses: [first, ...uses], plain, flags };
}
