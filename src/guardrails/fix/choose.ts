import { firstOfEach } from '../../base/text/json-object.js';
import type { SetupChange } from '../../sdk/index.js';

/** The order in which changes are made, since a later kind may build on an earlier one. */
export const ROLES = ['mend', 'undo', 'guard', 'keep'] as const;

/** A change, with whose it is and what it is for. */
export interface Step extends SetupChange {
  adapter: string;
  role: (typeof ROLES)[number];
  /** The test that a `mend` is for, or the everyday work that a `keep` is for. */
  subject?: string;
  /** It has the CLI ask about all of this kind that no rule covers. */
  asksAll?: string;
}

export const keyOf = ({ file, text }: SetupChange): string => `${file}\0${text}`;

export const distinct = (steps: readonly Step[]): Step[] => firstOfEach(steps, keyOf);

export const isAmong = (steps: readonly Step[], plan: readonly Step[]): boolean =>
  steps.every((step) => plan.some((other) => keyOf(other) === keyOf(step)));

/** One way that was seen open, and what might still close it. */
export interface Closable {
  /** Ways of one goal are closed all together or not at all. */
  goal: string;
  /** Its goal is worth closing without it. */
  isOptional?: boolean;
  /** Each is enough by itself. The best comes first. */
  options: Step[][];
}

/** The ways of each goal that can be closed as a whole. */
export function closable<Way extends Closable>(ways: readonly Way[]): Way[] {
  const lost = new Set(
    ways.flatMap(({ goal, options, isOptional }) => (options.length > 0 || isOptional ? [] : goal)),
  );
  return ways.filter(({ goal, options }) => options.length > 0 && !lost.has(goal));
}

export const isClosedBy = ({ options }: Closable, plan: readonly Step[]): boolean =>
  options.some((option) => isAmong(option, plan));

/** Steps that close these ways, none of which can be left out. Those that help with the fewest ways go first. */
export function choose(ways: readonly Closable[]): Step[] {
  const all = distinct(ways.flatMap(({ options }) => options.flat()));
  const weighed = all.map((step) => {
    const places = ways.map(({ options }) => options.findIndex((option) => isAmong([step], option)));
    const helped = ways.filter((_, at) => places[at] !== -1);
    return { step, helped, rank: Math.max(...places) };
  });
  return weighed
    .sort((a, b) => a.helped.length - b.helped.length || b.rank - a.rank)
    .reduce((plan, { step, helped }) => {
      const rest = plan.filter((other) => other !== step);
      return helped.every((way) => isClosedBy(way, rest)) ? rest : plan;
    }, all);
}
