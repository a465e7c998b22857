import { stripVTControlCharacters } from 'node:util';
import { hideSecrets, redact, redactKnown } from './secrets.js';

// Control characters other than tab and newline, and the overrides that reorder a line.
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Control characters that part words, and so must not simply vanish. */
const BREAKS = /\r*\n|[\r\v\f\u0085]/g;

/** Text from a vendor, plugin or file, made safe for a terminal and rid of secrets. */
export function plain(text: string): string {
  return redactKnown(stripVTControlCharacters(text).replace(BREAKS, '\n').replace(CONTROLS, ''));
}

/**
 * Besides controls and format characters, there are blank letters and variation selectors, a run of which can carry a
 * whole program. The one selector that makes a symbol an emoji is left alone.
 */
const INVISIBLE =
  /(?![\n\t]|(?<=\p{Extended_Pictographic})\ufe0f)[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** What is approved must be what is shown, so a character that a terminal would not show is written as its code. */
export const spelledOut = (text: string): string =>
  text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** One bounded, escape-free line. */
export function oneLine(text: string, maxLength = 240): string {
  const line = hideSecrets(plain(text.slice(0, maxLength * 20)))
    .replace(/\s+/g, ' ')
    .trim();
  return (line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line).toWellFormed();
}

/** The end of a program's output, as one line. */
export function lastWords(text: string, maxLength: number): string {
  const line = oneLine(text.slice(-maxLength * 20), maxLength * 200);
  return line.length > maxLength ? `…${line.slice(-maxLength).toWellFormed()}` : line;
}

/**
 * JSON without secrets that is safe on a terminal too: `JSON.stringify` leaves DEL and the C1 controls as they are.
 * GitHub Actions would obey `##[` anywhere in a line.
 */
export function toJson(value: unknown, indent?: number): string {
  const hide = (_: string, part: unknown): unknown => (typeof part === 'string' ? redactKnown(part) : part);
  return redact(JSON.stringify(value, hide, indent)).replace(
    /[\u007f-\u009f]|(?<=##)\[/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The source of a regular expression that matches just this text. */
export const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
