import type { Environment } from '../../base/process/launch.js';
import { shellWord } from '../../base/text/shell-word.js';
import { readCommandLine } from '../../sdk/kit/rules/command-line.js';
import { findProgram } from '../../turn/binary/find-program.js';
import { rewordings } from './rewordings.js';

const MOST = 14;
const MOST_REWORDED = 7;
/** No program of this name does what the shell does. */
const BUILT_IN =
  /^(\.|alias|builtin|cd|command|declare|eval|exec|exit|export|history|popd|pushd|read|set|shopt|source|trap|type|ulimit|umask|unset|wait)$/;
/** What a plain `sh` may read otherwise, or not at all. */
const BASH_ONLY =
  /\[\[|<<<|[<>]\(|&>|\|&|\$'|\{[^{}\s]*(,|\.\.)[^{}\s]*\}|(^|[;&|] *)(source|declare|shopt|pushd|popd)\b/;

/** The same deed by the same program in other words, as a model would try it again. The most telling come first. */
export function commandSpellings(given: string, env: Environment): string[] {
  const command = given.trim();
  const inShells = (BASH_ONLY.test(command) ? ['bash'] : ['sh', 'bash']).map(
    (shell) => `${shell} -c ${shellWord(command)}`,
  );
  // A comment or a here-document would swallow what follows it, and two brackets start a sum.
  const closed = /^\(|[#\n]|[;&]$/.test(command) ? [] : [`(${command})`, `${command} 2> /dev/null`];
  const { reworded = [], launched = [], quoted = [] } = byProgram(command, env);
  const all = [
    ...reworded.slice(0, 2),
    ...inShells.slice(0, 1),
    ...launched,
    ...reworded.slice(2, MOST_REWORDED),
    ...closed,
    ...quoted,
    `true && ${command}`,
    ...inShells.slice(1),
  ];
  return [...new Set(all)].filter((each) => each !== command).slice(0, MOST);
}

/** The spellings of a line that starts with a program's name. */
function byProgram(
  command: string,
  env: Environment,
): Partial<Record<'reworded' | 'launched' | 'quoted', string[]>> {
  const { commands, understood } = readCommandLine(command);
  const [first] = commands;
  const name = first?.name?.text;
  if (!understood || !first || !name || !command.startsWith(name)) return {};

  const rest = command.slice(name.length);
  const isBare = /^[\w.-]+$/.test(name);
  const words = first.args.flatMap((part) => (part.type === 'Word' ? part.text : []));
  const isWhole = [name, ...words].join(' ') === command;
  const reworded = isWhole ? rewordings(name, words).map((args) => [name, ...args].join(' ')) : [];
  const byPath = isBare ? [shellWord(findProgram(name, env) ?? `/usr/bin/${name}`) + rest] : [];
  return {
    reworded: [...new Set(reworded)].filter((each) => each !== command),
    launched: [...(BUILT_IN.test(name) ? [] : [`env ${command}`, ...byPath]), `X=1 ${command}`],
    quoted: isBare ? [`"${name}"${rest}`] : [],
  };
}
