import type { LimitFunction } from 'p-limit';
import type { OneShotUse } from '../../../sdk/index.js';
import type { UseResult } from '../schemas.js';
import { onBoth, type Pair } from '../sides.js';
import { plainUse, usesOf } from './common-uses.js';
import { accountOf, factsOf, lostFacts } from './facts.js';
import { droppedFlagUses, type HelpFlags, helpUse, readHelp } from './help.js';
import { type Play, type Player, playUse } from './play.js';

/** A use is broken only if it worked on the old build and failed on the new one this many times out of as many. */
const PLAYS = 3;

export interface OneShotOptions {
  limit: LimitFunction;
  /** First plays by build and use, which a caller that compares a build with several others keeps between them. */
  plays?: Map<string, Promise<Play>>;
  onUse?(state: 'queued' | 'running' | 'done', name: string): void;
}

export interface OneShotComparison {
  uses: UseResult[];
  /** Of the prompt alone. */
  plain: Pair<Play>;
  flags: Pair<HelpFlags>;
}

const failedBefore = ({ name }: OneShotUse, play: Play): UseResult => ({
  name,
  status: 'failed_before',
  detail: `It does not work on the old build. ${accountOf(play)}`,
});

/** Plays every use on both builds, side by side, so that a busy machine slows both alike. */
export async function compareOneShot(
  players: Pair<Player>,
  options: OneShotOptions,
): Promise<OneShotComparison> {
  const { limit, onUse, plays = new Map<string, Promise<Play>>() } = options;
  const { mode, redirect } = players.from;
  let patienceMs: number | undefined;
  const playBoth = (use: OneShotUse, again = false): Promise<Pair<Play>> =>
    limit(async () => {
      onUse?.('running', use.name);
      const play = (side: keyof Pair<Player>): Promise<Play> => {
        const key = `${players[side].binary}\n${use.name}`;
        // The second side of a build against itself is played anew.
        const isTwin = side === 'to' && players.to.binary === players.from.binary;
        if (again || isTwin) return playUse(players[side], use, patienceMs);
        if (!plays.has(key)) plays.set(key, playUse(players[side], use, patienceMs));
        return plays.get(key) as Promise<Play>;
      };
      const played = await onBoth(play);
      onUse?.('done', use.name);
      return played;
    });

  const judge = async (use: OneShotUse, first: Pair<Play>): Promise<UseResult> => {
    const { name } = use;
    let symptoms = lostFacts(first.from, first.to, mode);
    if (symptoms.length === 0) {
      return factsOf(first.from, mode).length > 0 ? { name, status: 'kept' } : failedBefore(use, first.from);
    }
    for (let played = 1; played < PLAYS && symptoms.length > 0; played++) {
      const { from, to } = await playBoth(use, true);
      const again = lostFacts(from, to, mode);
      symptoms = symptoms.filter((symptom) => again.includes(symptom));
    }
    if (symptoms.length > 0) return { name, status: 'broken', symptoms, detail: accountOf(first.to) };
    return {
      name,
      status: 'unsteady',
      detail: `In some plays and not in all, ${lostFacts(first.from, first.to, mode)[0]}.`,
    };
  };

  const [opening = plainUse(mode), ...later] = usesOf(mode, redirect);
  for (const { name } of [opening, ...later]) onUse?.('queued', name);
  const [plain, help] = await Promise.all([playBoth(opening), playBoth(helpUse(mode))]);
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
  const uses = await Promise.all(
    rest.map(async (use): Promise<UseResult> => {
      const lack = use.needs && players.from.missing?.[use.needs];
      if (!lack) return judge(use, await playBoth(use));
      onUse?.('done', use.name);
      return { name: use.name, status: 'not_compared', detail: lack };
    }),
  );
  return { uses: [first, ...uses], plain, flags };
}
