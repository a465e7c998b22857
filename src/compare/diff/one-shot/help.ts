import type { OneShot, OneShotUse } from '../../../sdk/index.js';

export interface HelpFlag {
  takesValue: boolean;
  /** The values that the help lists. */
  values: string[];
}

/** By each long name. */
export type HelpFlags = Map<string, HelpFlag>;

export const helpUse = ({ args, help = [...args, '--help'] }: OneShot): OneShotUse => ({
  name: 'with --help',
  run: () => ({ args: help }),
});

/** Reads the layout that commander, clap and yargs share: a flag starts a line, and its text is indented further. */
export function readHelp(text: string): HelpFlags {
  const flags: HelpFlags = new Map();
  for (const entry of text.split(/\n(?= {1,6}--?[A-Za-z]|\S)/).filter((part) => /^ +-/.test(part))) {
    const [head = ''] = entry.trim().split(/ {2,}|\n/);
    const listed = /(?:choices|possible values): ([^\])]+)/.exec(entry.replace(/\s+/g, ' '))?.[1] ?? '';
    const values = listed
      .replace(/,? (default|preset):.*/, '')
      .split(',')
      .map((value) => value.trim().replaceAll('"', ''))
      .filter(Boolean);
    for (const name of head.match(/--[A-Za-z][\w-]*/g) ?? [])
      flags.set(name, { takesValue: head.includes('<'), values });
  }
  return flags;
}

/** Each flag, and each flag with a value, that only the first help lists. */
export function onlyListedIn(one: HelpFlags, other: HelpFlags): string[][] {
  return [...one].flatMap(([name, { values }]) => {
    const kept = other.get(name)?.values;
    if (!kept) return [[name]];
    return kept.length > 0
      ? values.filter((value) => !kept.includes(value)).map((value) => [name, value])
      : [];
  });
}

/** A flag that has left the help may be gone or only hidden, so each is tried. */
export function droppedFlagUses({ args }: OneShot, from: HelpFlags, to: HelpFlags): OneShotUse[] {
  return onlyListedIn(from, to).map((words) => {
    const flag = from.get(words[0] ?? '');
    const value = words.length === 1 && flag?.takesValue ? [flag.values[0] ?? '1'] : [];
    return {
      name: `with ${words.join(' ')}`,
      run: ({ prompt }) => ({ args: [...args, prompt, ...words, ...value] }),
    };
  });
}
