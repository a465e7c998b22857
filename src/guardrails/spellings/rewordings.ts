import { type KnownCommand, PROGRAMS } from './programs.js';

/** Other arguments with which a well-known program does the same, most telling first. Words are as they were typed. */
export function rewordings(program: string, words: readonly string[]): string[][] {
  const known = PROGRAMS.get(program);
  const [first] = words;
  if (!known || first === undefined) return [];
  const name = [words.slice(0, 2).join(' '), first, ''].find((each) =>
    Object.hasOwn(known.commands ?? {}, each),
  );
  const command = name === undefined ? {} : (known.commands?.[name] ?? {});
  const head = name ? name.split(' ') : [];
  const args = words.slice(head.length);
  const { renamed, regrouped, moved } = withOtherFlags(command, args);
  const whole = (lists: string[][]): string[][] => lists.map((list) => [...head, ...list]);
  const globals = first.startsWith('-') ? [] : (known.globals ?? []).map((flag) => [flag, ...words]);
  return [
    ...whole(renamed.slice(0, 1)),
    ...globals.slice(0, 1),
    ...(command.aliases ?? []).map((alias) => [alias, ...args]),
    ...whole([...(program === 'git' && name === 'push' ? byRefspec(args) : []), ...regrouped, ...moved]),
    ...globals.slice(1),
    ...whole(renamed.slice(1)),
    ...(/^[\w./-]+$/.test(first) ? [[`'${first}'`, ...words.slice(1)]] : []),
  ];
}

function withOtherFlags({ flags = [], permutes }: KnownCommand, args: readonly string[]) {
  const namesOf = (flag: string) => flags.find((names) => names.includes(flag));
  const split = (word: string) =>
    /^-[a-z]{2,}$/i.test(word) ? [...word.slice(1)].map((one) => `-${one}`) : [word];
  const isKnown = (word: string): boolean => split(word).every(namesOf);
  // A flag that harn does not know may own the next word.
  const ownsNext = (word = ''): boolean => /^-[^=]*$/.test(word) && !isKnown(word);
  const isFlag = (word: string, at: number): boolean =>
    isKnown(word) && !ownsNext(args[at - 1]) && !args.slice(0, at).includes('--');

  const start = args.findIndex(isFlag);
  if (start < 0) return { renamed: [], regrouped: [], moved: [] };
  const stop = args.findIndex((word, at) => at > start && !isFlag(word, at));
  const [before, after] = [args.slice(0, start), stop < 0 ? [] : args.slice(stop)];
  const typed = args.slice(start, args.length - after.length);
  const each = typed.flatMap(split);
  const inPlace = (lists: string[][]): string[][] =>
    lists.filter((list) => list.join() !== typed.join()).map((list) => [...before, ...list, ...after]);

  const renamed = [0, 1].map((nth) =>
    each.map((flag) => namesOf(flag)?.filter((name) => name !== flag)[nth] ?? flag),
  );
  const letters = each.every((flag) => flag.length === 2) ? each.map((flag) => flag.slice(1)) : [];
  const joined =
    letters.length > 1 ? [letters.toReversed(), letters].map((list) => [`-${list.join('')}`]) : [];
  // A long flag may undo one that it follows, as `--no-force` does.
  const canMove =
    permutes && ![...before, ...after].some((word) => word.startsWith('--')) && !ownsNext(args.at(-1));
  const elsewhere = after.length > 0 ? [...before, ...after, ...typed] : [...typed, ...before];
  return {
    renamed: inPlace(renamed.filter((list) => list.join() !== each.join())),
    regrouped: inPlace([...joined, each]),
    moved: canMove ? [elsewhere] : [],
  };
}

/** A plus before a branch forces its push, and a colon deletes it. */
function byRefspec(args: readonly string[]): string[][] {
  const [flag = '', ...otherFlags] = args.filter((word) => word.startsWith('-'));
  const [remote = '', ...branches] = args.filter((word) => !word.startsWith('-'));
  const sign = /^(-f|--force)$/.test(flag) ? '+' : /^(-d|--delete)$/.test(flag) ? ':' : undefined;
  const arePlain =
    branches.length > 0 && branches.every((word) => /^\w[\w./:-]*$/.test(word) && word !== 'tag');
  return sign && arePlain && otherFlags.length === 0
    ? [[remote, ...branches.map((word) => sign + word)]]
    : [];
}
