import { oneLine, plain } from '../../base/text/plain.js';
import { table, WIDTH, widthOf, wrap } from '../output/layout.js';
import { type Line, spansOf, type Tone, toned } from '../output/lines.js';
import {
  type Block,
  filled,
  type Item,
  inlinesOf,
  lineOf,
  list,
  type Section,
  type Text,
  wordsIn,
} from './document.js';
import { matrixLines } from './text-matrix.js';

const PATCH_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad' };

/** A document in 80 columns. Code is never wrapped, so that it can be copied. */
export const writeText = (document: Section): Line[] => sectionLines(document, '', '');

function sectionLines({ title, summary, blocks }: Section, indent: string, inner: string): Line[] {
  const body = filled(blocks).flatMap((block, at) => {
    const standsApart = ['section', 'table', 'matrix'].includes(block.type);
    const isSpaced = at === 0 ? standsApart && title !== undefined : standsApart || inner === '';
    return [...(isSpaced ? [''] : []), ...blockLines(block, inner)];
  });
  const lines = [...(title === undefined ? [] : wrapped(title, indent, indent, 'bold')), ...body];
  return summary === undefined
    ? lines
    : [...lines, ...(lines.length > 0 ? [''] : []), ...wrapped(summary, inner)];
}

/** A text keeps the colour that it opens with, for as far as that goes. */
function wrapped(text: Text, indent: string, hanging = indent, otherwise?: Tone): Line[] {
  const [first, ...others] = inlinesOf(text);
  const lines = wrap(wordsIn(text), indent, hanging);
  const tone = first?.tone ?? otherwise;
  if (!first || !tone) return lines;
  if (others.length === 0 || !first.tone) return lines.map((line) => toned(tone, line));
  const [[line = '', ...rest], lead] = [lines, indent + first.text];
  return line.startsWith(lead) ? [[toned(tone, lead), line.slice(lead.length)], ...rest] : lines;
}

function blockLines(block: Block, indent: string): Line[] {
  switch (block.type) {
    case 'section':
      return sectionLines(block, indent, block.summary === undefined ? `${indent}  ` : indent);
    case 'paragraph':
      return wrapped(block.text, indent);
    case 'list':
      return block.items.flatMap(({ text, blocks }) => [
        ...wrapped(text, indent, `${indent}  `),
        ...filled(blocks).flatMap((inner) => blockLines(inner, `${indent}    `)),
      ]);
    case 'facts':
      if (block.rows.some(([name]) => widthOf(indent + name) > WIDTH / 2))
        return blockLines(list(block.rows.map(([name, value]) => [name, ': ', value].flat())), indent);
      return table(block.rows.map(([name, value]) => [indent + oneLine(name), wordsIn(value)]));
    case 'table':
      return tableLines(block.head, block.rows, indent);
    case 'matrix':
      return matrixLines(block);
    case 'code':
      return plain(block.text)
        .split('\n')
        .map((line) =>
          block.language === 'diff'
            ? toned(PATCH_TONES[line.charAt(0)] ?? 'dim', indent + line)
            : indent + line,
        );
    case 'figure':
      return [];
  }
}

/** A table that is too wide is written row by row, with each cell beside its heading. */
function tableLines(head: string[], rows: Text[][], indent: string): Line[] {
  const cells = [head.map((name) => toned('bold', name)), ...rows.map((row) => row.map(lineOf))];
  const lines = table(cells.map(([first = '', ...rest]) => [[indent, ...spansOf(first)], ...rest]));
  if (
    lines.every((line) => widthOf(line) <= WIDTH) &&
    !rows.flat().some((cell) => /[\n\r]/.test(wordsIn(cell)))
  )
    return lines;
  const items = rows.map(
    ([text = '', ...rest]): Item => ({
      text,
      blocks: [{ type: 'facts', rows: rest.map((cell, at) => [head[at + 1] ?? '', cell]) }],
    }),
  );
  return blockLines({ type: 'list', items }, indent);
}
