import type { Command } from 'unbash';
import { wordsOf } from './command-line.js';

/** No argument makes one of these write a file or start a program. */
const READERS = /^(cat|head|tail|nl|wc|cut|grep|ls|stat|pwd|cd)$/;

/** These only read, given such arguments. */
const READERS_WITH: Record<string, (args: string[]) => boolean> = {
  rg: (args) => !args.some((arg) => /^--(pre|hostname-bin|search-zip)|^-[a-zA-Z]*z/.test(arg)),
  find: (args) => !args.some((arg) => /^-(exec|ok|delete|fls|fprint)/.test(arg)),
  sed: ([flag, script = '', ...files]) =>
    flag === '-n' &&
    /^((\d+|\$)(,(\d+|\$))?p(; ?|$))+$/.test(script) &&
    !files.some((file) => /^-/.test(file)),
};

/** Whether the shell could make a flag of this word that its text does not show. */
function mayHideFlag(text: string): boolean {
  const unquoted = text.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs, (part) =>
    /^".*[$`]/s.test(part) ? '$' : '',
  );
  return /[$`{]/.test(unquoted) || (/[*?[]/.test(unquoted) && !/^[\w./]/.test(text));
}

/** Whether a command does no more than read files and print them. */
export function isReader(command: Command): boolean {
  const [program = '', ...args] = wordsOf(command);
  if (READERS.test(program)) return true;
  const takes = Object.hasOwn(READERS_WITH, program) && READERS_WITH[program]?.(args);
  return takes === true && !command.args.some(({ text }) => mayHideFlag(text));
}
