import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { requestChanges } from '../changes/request.js';
import type { Findings } from '../findings.js';
import type { Break, Change, UseResult } from '../schemas.js';
import { onEach, type Pair } from '../sides.js';
import { plainUse } from './common-uses.js';
import { compareOneShot, type OneShotOptions } from './compare.js';
import { type HelpFlags, onlyListedIn } from './help.js';
import { type Play, type Player, playUse } from './play.js';

/** Compares the mode that scripts use: what stopped working, what the model is sent, and the flags. */
export async function diffOneShot(
  program: string,
  players: Pair<Player>,
  options: Omit<OneShotOptions, 'limit'>,
): Promise<Findings> {
  const { mode } = players.from;
  // Each use starts two programs, and one of the uses only waits.
  const limit = pLimit(Math.min(Math.ceil(availableParallelism() / 2) + 1, 4));
  const { uses, plain, flags } = await compareOneShot(players, { ...options, limit });
  const command = [program, ...mode.args].join(' ');
  const broken = breaksOf(command, uses);

  const suspected = sentChanges(plain);
  const again =
    suspected.length > 0 ? sentChanges(await onEach((side) => playUse(players[side], plainUse(mode)))) : [];
  const changes = [
    ...broken.map(({ area, summary }) => ({ area, summary, from: 'works', to: 'broken' })),
    ...suspected.filter((change) =>
      again.some(({ summary, patch }) => summary === change.summary && patch === change.patch),
    ),
    ...flagChanges(flags),
  ];
  return { broken, changes, oneShot: { command, uses } };
}

/** One fault often breaks many uses, so those with the same first symptom are told together. */
function breaksOf(command: string, uses: readonly UseResult[]): Break[] {
  const broken = uses.filter(({ status }) => status === 'broken');
  return broken.flatMap((use) => {
    const [symptom, ...others] = use.symptoms ?? [];
    const [first, ...alike] = broken.filter(
      ({ symptoms }) => symptoms?.[0] === symptom && (symptom !== 'it fails' || symptoms === use.symptoms),
    );
    if (first !== use) return [];
    const detail = [
      ...(others.length > 0 ? [`Also, ${someOf(others)}.`] : []),
      ...(alike.length > 0 ? [`The same happens ${someOf(alike.map(({ name }) => name))}.`] : []),
      use.detail,
    ].join(' ');
    return { area: 'oneShot', summary: `${command} ${use.name}: ${symptom}.`, detail };
  });
}

/** The report's `oneShot` has them all. */
const someOf = (phrases: readonly string[]): string =>
  [...phrases.slice(0, 3), ...(phrases.length > 3 ? [`and ${phrases.length - 3} more`] : [])].join('; ');

function sentChanges({ from, to }: Pair<Play>): Change[] {
  if (!from.request || !to.request) return [];
  return requestChanges({
    from: { request: from.request, folder: dirname(from.stage.workspace) },
    to: { request: to.request, folder: dirname(to.stage.workspace) },
  });
}

function flagChanges({ from, to }: Pair<HelpFlags>): Change[] {
  if (from.size === 0 || to.size === 0) return [];
  const listed = (one: HelpFlags, other: HelpFlags): string =>
    onlyListedIn(one, other)
      .map((words) => words.join(' '))
      .join(', ');
  const [gone, come] = [listed(from, to), listed(to, from)];
  return [
    ...(gone ? [{ area: 'flags', summary: `The help no longer lists ${gone}.`, from: gone }] : []),
    ...(come ? [{ area: 'flags', summary: `The help now lists ${come}.`, to: come }] : []),
  ];
}
