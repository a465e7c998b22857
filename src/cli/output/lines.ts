import { fstatSync } from 'node:fs';
import { plain } from '../../base/text/plain.js';

const TONES = { good: 32, bad: 31, warn: 33, dim: 2, bold: 1 } as const;

export type Tone = keyof typeof TONES;

/** A piece of a line. Colour is data, so everything that is text can be stripped of escapes in one place. */
export type Span = string | { text: string; tone: Tone };

export type Line = Span | Span[];

export const toned = (tone: Tone, text: string): Span => ({ text, tone });

export const spansOf = (line: Line): Span[] => (Array.isArray(line) ? line : [line]);

export const textOf = (span: Span): string => plain(typeof span === 'string' ? span : span.text);

export function paint(lines: readonly Line[], stream: NodeJS.WriteStream): string {
  const colour = isInteractive(stream) && !process.env.NO_COLOR;
  const paintSpan = (span: Span): string =>
    colour && typeof span !== 'string' ? `\u001b[${TONES[span.tone]}m${textOf(span)}\u001b[0m` : textOf(span);
  const text = lines.map((line) => `${spansOf(line).map(paintSpan).join('')}\n`).join('');
  return reachesActionsRunner(stream) ? text.replace(/^([^\S\n]*:)(?=:.+::)|##(?=\[)/gm, '$& ') : text;
}

/** The runner obeys `::name::` at the start of a line and `##[name]` anywhere, whoever wrote them. A file is left alone. */
function reachesActionsRunner(stream: NodeJS.WriteStream & { fd?: number }): boolean {
  return process.env.GITHUB_ACTIONS === 'true' && !fstatSync(stream.fd ?? 1).isFile();
}

export function isInteractive(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}
