import { join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../../../base/paths.js';
import type { Host, Rule } from '../../index.js';
import { readCommandLine, wordsOf } from './command-line.js';

/** `*` stands for any text. A search from left to right, since a regular expression could take minutes. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [head = '', ...pieces] = pattern.split('*');
  const tail = pieces.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let at = head.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.slice(at).endsWith(tail);
}

/** The words of a `shell:` pattern, or nothing if it is not one simple command. */
export function patternWords(pattern: string): string[] | undefined {
  const { commands, understood, plain } = readCommandLine(pattern);
  const [command] = commands;
  const isWhole = command && command.end - command.pos === pattern.length && command.redirects.length === 0;
  return isWhole && understood && plain && commands.length === 1 ? wordsOf(command) : undefined;
}

/** Words are joined by NUL, so that one quoted word with a space never passes for two. A last `*` may match no word. */
export function matchesCommand(pattern: readonly string[], words: readonly string[]): boolean {
  const matches = (form: readonly string[]): boolean => matchesWildcards(form.join('\0'), words.join('\0'));
  return matches(pattern) || (pattern.at(-1) === '*' && matches(pattern.slice(0, -1)));
}

export function locatePattern(pattern: string, { cwd, home }: Host): Rule['path'] {
  const { base, glob } = picomatch.scan(pattern, { nonegate: true, unescape: true });
  return { base: /^~(\/|$)/.test(base) ? join(home, base.slice(1)) : resolve(cwd, base), glob };
}

/** A pattern that matches a folder matches all within it. */
export function matchesPath({ base, glob }: NonNullable<Rule['path']>, path: string): boolean {
  if (!isWithin(path, [base])) return false;
  const trimmed = glob.replace(/\/$/, '');
  if (trimmed === '' || trimmed === '**') return true;
  return picomatch.isMatch(relative(base, path), [trimmed, `${trimmed}/**`], { dot: true, nonegate: true });
}
