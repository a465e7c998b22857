import { oneLine, plain } from '../../base/text/plain.js';
import { bytesOf, framed, LEAST_BYTES, leftOut, type Part, series, whole } from './cap.js';
import {
  type Block,
  type Document,
  filled,
  inlinesOf,
  paragraph,
  type Section,
  type Text,
} from './document.js';

/** GitHub drops a job summary of more than 1 MiB. This leaves room for a few lines of the step's own. */
const SUMMARY_BYTES = 1_000_000;
const OPEN_ROWS = 10;
const MARKS: Record<string, string> = { good: '✅', bad: '❌' };

/** A document in GitHub's Markdown. One that is too long is cut between entries, and says how many are left out. */
export function writeMarkdown({ maxBytes = SUMMARY_BYTES, ...document }: Document): string[] {
  // Every block opens with a blank line, which the first does not need.
  return sectionPart(document, 2, '').cut(maxBytes).slice(1);
}

function sectionPart({ title, summary = '', blocks }: Section, level: number, indent: string): Part {
  const below = title === undefined ? level : level + 1;
  const parts = filled([paragraph(summary), ...blocks]).map((block) => partOf(block, below, indent));
  const heading =
    title === undefined ? [] : ['', `${indent}${'#'.repeat(Math.min(level, 6))} ${inline(title, false)}`];
  return framed(heading, series(parts, 'parts', indent));
}

function partOf(block: Block, level: number, indent: string): Part {
  switch (block.type) {
    case 'section':
      return sectionPart(block, level, indent);
    case 'paragraph':
      return whole('', indent + inline(block.text));
    case 'list': {
      const items = block.items.map(({ text, blocks = [] }) =>
        framed([`${indent}- ${inline(text)}`], sectionPart({ blocks }, level, `${indent}  `)),
      );
      return entries([], items, indent, block.noun);
    }
    case 'facts': {
      const facts = block.rows.map(([name, value]) =>
        whole(`${indent}- **${escaped(name)}:** ${inline(value)}`),
      );
      return entries([], facts, indent);
    }
    case 'table': {
      // In a table, a bar ends its cell even inside a code span.
      const row = (cells: Text[]): string =>
        `${indent}| ${cells.map((cell) => inline(cell).replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`;
      const head = [row(block.head), `${indent}|${' --- |'.repeat(block.head.length)}`];
      return entries(
        head,
        block.rows.map((cells) => whole(row(cells))),
        indent,
        block.noun,
      );
    }
    case 'matrix': {
      const head = [block.corner, ...block.columns.map(({ name }) => name)];
      const rows = block.rows.map(({ name, cells }) => [
        name,
        ...cells.map(({ words, tone }) => ({ text: words, tone })),
      ]);
      return partOf({ type: 'table', head, rows }, level, indent);
    }
    case 'code':
      return codePart(plain(block.text), block.language, indent);
    case 'figure':
      return whole();
  }
}

function entries(head: string[], rows: Part[], indent: string, noun?: string): Part {
  const part = framed(['', ...head], series(rows, noun ?? 'entries', indent));
  if (noun === undefined || rows.length <= OPEN_ROWS) return part;
  const opening = ['', `${indent}<details>`, `${indent}<summary>${rows.length} ${noun}</summary>`];
  return framed(opening, part, ['', `${indent}</details>`]);
}

/** Longer than any run of backticks in the text, which therefore cannot close it. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

function codePart(text: string, language: string, indent: string): Part {
  const upTo = (length: number): string[] => {
    const shown = text.slice(0, length).toWellFormed();
    const fence = fenceFor(shown, 3);
    const note = length < text.length ? ['', indent + leftOut(text.length - length, 'characters')] : [];
    return ['', ...[fence + language, ...shown.split('\n'), fence].map((line) => indent + line), ...note];
  };
  const lines = upTo(text.length);
  const cut = (room: number): string[] => {
    let length = Math.min(text.length, room);
    while (length > 0 && bytesOf(upTo(length)) > room) length = Math.floor(length * 0.9);
    return upTo(length);
  };
  return { lines, least: Math.min(bytesOf(lines), LEAST_BYTES), cut };
}

function inline(text: Text, canStress = true): string {
  // Plain neighbours are escaped as one, since together they could spell a mention that neither holds.
  let [done, run] = ['', ''];
  const spaced = (words: string, write: (line: string) => string): string =>
    oneLine(words) === ''
      ? words.replace(/.+/s, ' ')
      : `${/^\s/.test(words) ? ' ' : ''}${write(words)}${/\s/.test(words.slice(-1)) ? ' ' : ''}`;
  for (const { text: words, tone = 'dim', as } of inlinesOf(text)) {
    if (as === 'status') run += `${MARKS[tone] ?? '⚠️'} ${words}`;
    else if (as === 'code' || (canStress && (tone === 'bold' || tone === 'bad'))) {
      const mark = (line: string): string => (as ? codeSpan(oneLine(line, 2000)) : `**${escaped(line)}**`);
      [done, run] = [done + spaced(run, escaped) + spaced(words, mark), ''];
    } else run += words;
  }
  return (done + spaced(run, escaped)).trim();
}

/**
 * Text that stays text. Besides markup, GitHub makes links of addresses, mentions and issue numbers, and emoji of
 * `:words:`. Only a code span stops all of those, so such words go into one.
 */
function escaped(text: string): string {
  const escapeWord = (word: string, index: number): string => {
    if (/:\/\/|\/\/[\w-]+\.|www\.|@\w|#\d|\bGH-\d|:(?!\d\d:)\w+:/i.test(word)) return codeSpan(word);
    const safe = word.replace(/[\\`*_[\]<>&|~#!$]/g, '\\$&');
    // At the start of a line, these would open a block of their own.
    return index === 0 ? safe.replace(/^[-+=]|(?<=^\d+)[.)]$/, '\\$&') : safe;
  };
  return oneLine(text, 2000).split(' ').map(escapeWord).join(' ');
}

function codeSpan(words: string): string {
  const fence = fenceFor(words, 1);
  return fence.length > 1 ? `${fence} ${words} ${fence}` : `${fence}${words}${fence}`;
}
