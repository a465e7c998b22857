import { dirname } from 'node:path';
import { plainTurn } from '../../../rehearse/dimensions/shared/plain-turn.js';
import { openFixture, type RehearsalTarget } from '../../../rehearse/scenario/fixture.js';
import { confirmed, onEach, type Pair, type Side } from '../../sides.js';
import { type DefaultRequest, requestChanges } from '../changes/request.js';
import type { Break, Change, Findings, UseResult } from '../schemas.js';
import { plainUse } from './common-uses.js';
import { compareOneShot, type OneShotOptions } from './compare.js';
import { type HelpFlags, onlyListedIn } from './help.js';
import { runUse, type UseRun, type UseTarget } from './run-use.js';

/** Compares the mode that scripts use: what stopped working, what the model is sent, and the flags. */
export async function diffOneShot(
  program: string,
  targets: Pair<UseTarget>,
  options: OneShotOptions,
): Promise<Findings> {
  const { mode } = targets.from;
  const { uses, plain, flags } = await compareOneShot(targets, options);
  const command = [program, ...mode.args].join(' ');
  const broken = breaksOf(command, uses);
  const sentIn = ({ request, context }: UseRun): DefaultRequest | undefined =>
    request && { request, folder: dirname(context.workspace) };
  const changes = [
    ...broken.map(({ area, summary }) => ({ area, summary, from: 'works', to: 'broken' })),
    ...uses.flatMap(({ name, noLonger = [] }) =>
      noLonger.map((fault) => ({
        area: 'behaviour',
        summary: `${command} ${name}: it is no longer so that ${fault}.`,
        from: fault,
      })),
    ),
    ...(await sentChanges(async (side, again) =>
      sentIn(again ? await runUse(targets[side], plainUse(mode)) : plain[side]),
    )),
    ...flagChanges(flags),
  ];
  const compared = uses.some(({ status }) => status === 'kept');
  return { compared, broken, changes, oneShot: { command, uses } };
}

/** For an adapter with no one-shot mode: what differs in what a turn of harn's own sends the model. */
export async function diffPlainTurn(targets: Pair<RehearsalTarget>): Promise<Findings> {
  const changes = await sentChanges(async (side) => {
    await using fixture = await openFixture(targets[side]);
    const { requests } = (await plainTurn.run(fixture)).turn;
    const request = requests.find(({ tools }) => tools.length > 0) ?? requests[0];
    return request && { request, folder: fixture.folder };
  });
  return { changes };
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

/** What differs, twice over, in the request for a prompt with no options. */
async function sentChanges(
  send: (side: Side, again: boolean) => Promise<DefaultRequest | undefined>,
): Promise<Change[]> {
  const look = async (again: boolean): Promise<Change[]> => {
    const { from, to } = await onEach((side) => send(side, again));
    return from && to ? requestChanges({ from, to }) : [];
  };
  return confirmed(await look(false), () => look(true));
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
