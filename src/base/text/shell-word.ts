import { relative, resolve } from 'node:path';

/** The text as one word of a shell command, always in quotes. */
export const shellQuote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The same as a person would type it: in quotes only where it needs them. */
export const shellWord = (text: string): string => (/^[\w@%+:,./-]+$/.test(text) ? text : shellQuote(text));

/** A path in a command that is shown to a person: from the current folder if it lies below that. */
export function pathWord(path: string): string {
  const near = relative('.', path) || '.';
  return shellWord(/^(\.\.|-)/.test(near) ? resolve(path) : near);
}
