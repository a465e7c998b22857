import { relative } from 'node:path';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { oneLine } from '../../base/text/plain.js';
import { type Line, type Span, spansOf, textOf } from './lines.js';

export const WIDTH = 80;
const GAP = 2;

/** Breaks text at spaces. A word that is too long, such as a path, stays whole so that it can be copied. */
export function wrap(text: string, indent = '', hanging: string = indent, width: number = WIDTH): string[] {
  const words = textOf(text).replace(/\s+/g, ' ');
  return wrapAnsi(words, width - Math.max(indent.length, hanging.length))
    .split('\n')
    .map((line, at) => (at === 0 ? indent : hanging) + line);
}

/** Text on one line of at most this many columns. A wide character takes two. */
export function fit(text: string, columns: number): string {
  const line = oneLine(text, columns);
  if (stringWidth(line) <= columns) return line;
  return `${wrapAnsi(line, columns - 1, { hard: true, wordWrap: false }).split('\n')[0]}…`;
}

/** The same, filled up to exactly this many. */
export function padded(text: string, columns: number): string {
  const line = fit(text, columns);
  return line + ' '.repeat(columns - stringWidth(line));
}

export const widthOf = (line: Line): number => stringWidth(spansOf(line).map(textOf).join(''));

/** Aligns columns. When the last cell of a row is a plain string, it wraps to fit the width. */
export function table(rows: readonly (readonly Line[])[]): Line[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell) + GAP);
    });
  }
  return rows.flatMap((row): Line[] => {
    const lead: Span[] = row
      .slice(0, -1)
      .flatMap((cell, column) => [...spansOf(cell), ' '.repeat((widths[column] ?? 0) - widthOf(cell))]);
    const last = row.at(-1) ?? '';
    if (typeof last !== 'string') return [[...lead, ...spansOf(last)]];
    if (last === '') return [lead.slice(0, -1)];
    const offset = widthOf(lead);
    if (offset > WIDTH - 20 && offset + widthOf(last) > WIDTH)
      return [lead.slice(0, -1), ...wrap(last, '    ')];
    const [first = '', ...rest] = wrap(last, '', '', WIDTH - offset);
    return [[...lead, first], ...rest.map((text) => ' '.repeat(offset) + text)];
  });
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

/** Relative where that is shorter, and in either case ready to paste. */
export function shownPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.length < path.length ? near : path;
}
