import { oneLine } from '../../base/text/plain.js';
import { conditionOf, occursIn, regExpOf } from './pattern.js';
import type { MockCondition, MockModelReply, MockReplyFunction, MockRequest, MockStep } from './types.js';

type Facts = Pick<MockRequest, keyof MockCondition>;

/** The order in which the replies of one script play, across all of its CLIs. */
export interface Chooser {
  /** The reply for a new turn. Within a turn, only a `when` that names a prompt counts, and never that of `current`. */
  choose(request: MockRequest, current?: number): Promise<Chosen | undefined>;
  unused(): number[];
  /** A sentence for each reply that has not played. */
  warnings(): string[];
}

export interface Chosen {
  index: number;
  steps: readonly MockStep[];
  /** Gives more, once the steps have run out. */
  more?: MockReplyFunction;
}

const FIELDS = ['prompt', 'system', 'adapter'] as const;

const fits = (field: keyof Facts, text: string, pattern: MockCondition[keyof Facts]): boolean =>
  field === 'adapter' && pattern && !regExpOf(pattern) ? text === pattern : occursIn(text, pattern);

/** Whether all that matches the second condition also matches the first, as far as their texts show. */
const covers = (first: MockCondition, second: MockCondition): boolean =>
  FIELDS.every((field) => {
    const [wide, narrow = ''] = [first[field], second[field]];
    const areTexts = wide && !regExpOf(wide) && !regExpOf(narrow);
    return !wide || wide === narrow || (areTexts && fits(field, String(narrow), wide));
  });

export function createChooser(script: readonly MockModelReply[], adapterIds: readonly string[]): Chooser {
  const replies = script.map((entry, index) => {
    const mayPass = typeof entry === 'function';
    const { when, times = 1, steps } = mayPass ? { steps: entry } : entry;
    const condition = conditionOf(when);
    const key = mayPass ? index : JSON.stringify(FIELDS.map((field) => String(condition[field] ?? '')));
    return { index, condition, times, steps, mayPass, key, plays: 0 };
  });
  type Entry = (typeof replies)[number];
  /** The reply that won each time that another matched too. */
  const winners = new Map<Entry['key'], Entry>();

  const nameOf = ({ index, condition }: Entry): string => {
    const parts = FIELDS.flatMap((field) =>
      condition[field]
        ? `${field === 'prompt' ? '' : `${field} `}"${oneLine(String(condition[field]), 50)}"`
        : [],
    );
    return `${index + 1} (${parts.length > 0 ? `when ${parts.join(', ')}` : 'no when'})`;
  };
  function warningOf(reply: Entry): string {
    const { condition, key } = reply;
    const start = `Reply ${nameOf(reply)}`;
    const first = replies.find((each) => each.key === key) ?? reply;
    const hider = replies
      .slice(0, first.index)
      .find((each) => !each.mayPass && covers(each.condition, condition));
    if (hider) return `${start} can never play: reply ${nameOf(hider)} hides it. Move it above that one.`;
    if (!adapterIds.some((id) => fits('adapter', id, condition.adapter)))
      return `${start} can never play: the adapters are ${adapterIds.join(', ')}.`;
    const winner = first.plays === 0 && winners.get(key);
    return `${start} was never played${winner ? `: reply ${nameOf(winner)} matched first` : ''}.`;
  }
  const unused = (): Entry[] => replies.filter(({ plays }) => plays === 0);

  return {
    async choose(request, current) {
      const matching = replies.filter(
        ({ condition, key }) =>
          (current === undefined || (condition.prompt && key !== replies[current]?.key)) &&
          FIELDS.every((field) => fits(field, request[field], condition[field])),
      );
      for (const first of matching) {
        const alike = matching.filter(({ key }) => key === first.key);
        const reply = alike.find(({ plays, times }) => plays < times) ?? alike.at(-1) ?? first;
        const { index, steps, mayPass } = reply;
        const more = typeof steps === 'function' ? steps : undefined;
        // Before any wait, so that turns side by side get a reply each.
        reply.plays += 1;
        const given = typeof steps === 'function' ? await steps({ ...request, reply: index }) : steps;
        if (!given && mayPass) {
          reply.plays -= 1;
          continue;
        }
        for (const { key } of matching) if (key !== reply.key) winners.set(key, reply);
        return { index, steps: [given ?? []].flat(), more };
      }
      return undefined;
    },
    unused: () => unused().map(({ index }) => index),
    warnings: () => unused().map(warningOf),
  };
}
