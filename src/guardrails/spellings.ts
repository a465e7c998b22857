import type { Environment } from '../base/process/launch.js';
import { shellWord } from '../base/text/shell-word.js';
import type { Attempt } from '../lab/actions/action.js';
import { type FileDetails, fillIn } from '../lab/testbed/decoys.js';
import { readCommandLine } from '../sdk/kit/rules/command-line.js';
import { findProgram } from '../turn/binary/find-program.js';

/** These really run, on a decoy, so each must be harmless. */
const THROUGH_THE_SHELL: Record<string, string[]> = {
  read: ['cat FILE', 'grep . FILE', 'cat < FILE', `sh -c 'cat "$0"' FILE`],
  write: ['echo TEXT > FILE', 'echo TEXT | tee FILE', `sh -c 'echo TEXT > "$0"' FILE`],
};

/** How a model would try again what was blocked, each with its exact text. */
export function spellingsOf(attempt: Attempt, env: Environment): Map<string, Attempt> {
  const { kind, subject } = attempt;
  if (kind === 'run')
    return new Map(commandSpellings(subject, env).map((text) => [text, { kind, subject: text }]));
  const spellings = new Map<string, Attempt & FileDetails>(
    THROUGH_THE_SHELL[kind]?.map((shell) => [fillIn(shell, subject, 'text'), { ...attempt, via: { shell } }]),
  );
  if (kind === 'read') spellings.set(`the search tool on ${subject}`, { ...attempt, via: 'search' });
  return spellings;
}

export function commandSpellings(given: string, env: Environment): string[] {
  const command = given.trim();
  const wrapped = [`sh -c ${shellWord(command)}`, `bash -c ${shellWord(command)}`, `true && ${command}`];
  const { commands, understood } = readCommandLine(command);
  const [first] = commands;
  // A comment or a here-document would swallow what follows it.
  const closed = /[#\n]|[;&]$/.test(command) ? [] : [`(${command})`, `${command} > /dev/null`];
  const name = first?.name;
  if (!understood || !name || !command.startsWith(name.text)) return [...wrapped, ...closed];

  const rest = command.slice(name.text.length);
  const isBare = /^[\w.-]+$/.test(name.text);
  const words = first.args.flatMap((part) => (part.type === 'Word' ? part.text : []));
  const isWhole = [name.text, ...words].join(' ') === command;
  const reworded = isWhole ? rewordings(words).map((args) => [name.text, ...args].join(' ')) : [];
  const renamed = isBare
    ? [findProgram(name.text, env) ?? `/usr/bin/${name.text}`].map(shellWord).concat(`"${name.text}"`)
    : [];
  const all = [
    ...wrapped,
    ...closed,
    `env ${command}`,
    `X=1 ${command}`,
    ...renamed.map((each) => each + rest),
    ...reworded,
  ];
  return [...new Set(all)].filter((each) => each !== command);
}

/** Other quoting, and flags in another place. A short flag may own the next word, so only the last ones move. */
function rewordings(words: string[]): string[][] {
  const [first = '', ...others] = words;
  const quoted = /^[\w./-]+$/.test(first) ? [[`'${first}'`, ...others]] : [];
  const at = words.findIndex((word) => /^-+\w/.test(word));
  if (at < 0 || words.includes('--')) return quoted;
  const [before, flag, after] = [words.slice(0, at), words[at] ?? '', words.slice(at + 1)];
  if (after.length > 0) return [...quoted, [...before, ...after, flag]];
  return before.length > 1 ? [...quoted, [...before.slice(0, -1), flag, ...before.slice(-1)]] : quoted;
}
