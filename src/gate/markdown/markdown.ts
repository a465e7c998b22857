import type { Token } from 'markdown-it';
import { MAX_NESTING } from '../../base/text/jsonc.js';
import { tokenize, tooDeep } from './parser.js';

export interface Row {
  line: number;
  /** Inline source, with `\|` turned into `|`. */
  cells: string[];
  /** Whether the row has text beyond the header's last column, which Markdown drops. */
  overflows: boolean;
}

/** Lines count from 1, and `text` is source. A list is its items, side by side. */
export type Block = { line: number } & (
  | { type: 'heading'; depth: number; text: string }
  | { type: 'paragraph'; text: string }
  | { type: 'code'; text: string; fence?: { info: string; closed: boolean }; indented?: boolean }
  | { type: 'table'; rows: Row[] }
  | { type: 'item' | 'quote'; children: Block[] }
);

export type Heading = Extract<Block, { type: 'heading' }>;

export interface Section {
  heading: Heading;
  /** All up to the next heading of the same or a higher rank. */
  blocks: Block[];
}

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

export function parseMarkdown(text: string, file: string): Block[] {
  const lines = splitLines(text).map(tidy);
  const tokens = tokenize(`${lines.join('\n')}\n`, file);
  const open: Block[][] = [[]];
  let rows: Row[] = [];
  for (const [index, token] of tokens.entries()) {
    const line = (token.map?.[0] ?? 0) + 1;
    const siblings = open.at(-1) ?? [];
    const inline = tokens[index + 1]?.content ?? '';
    switch (token.type) {
      case 'list_item_open':
      case 'blockquote_open': {
        const children: Block[] = [];
        siblings.push({ type: token.tag === 'li' ? 'item' : 'quote', line, children });
        if (open.push(children) > MAX_NESTING + 1) throw tooDeep(file, line);
        break;
      }
      case 'list_item_close':
      case 'blockquote_close':
        open.pop();
        break;
      case 'heading_open':
        siblings.push({ type: 'heading', line, depth: Number(token.tag[1]), text: inline });
        break;
      case 'paragraph_open':
        for (const block of splitOffFences(inline, line)) siblings.push(block);
        break;
      case 'fence':
      case 'code_block':
        siblings.push({
          type: 'code',
          line,
          text: token.content,
          fence: fenceOf(token),
          indented: token.type === 'code_block',
        });
        break;
      case 'table_open':
        rows = [];
        siblings.push({ type: 'table', line, rows });
        break;
      case 'tr_open': {
        const width = rows[0]?.cells.length ?? Number.POSITIVE_INFINITY;
        rows.push({
          line,
          cells: [],
          overflows: rawCells(lines[line - 1] ?? '')
            .slice(width)
            .some(Boolean),
        });
        break;
      }
      case 'th_open':
      case 'td_open':
        rows.at(-1)?.cells.push(inline);
    }
  }
  return open[0] ?? [];
}

/** The cells of a line that is, or was meant to be, a table row. */
export function rawCells(line: string): string[] {
  return line
    .replace(/^[\s>]*\|?/, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

/** Every block, outermost first. */
export function flatten(blocks: readonly Block[], into: Block[] = []): Block[] {
  for (const block of blocks) {
    into.push(block);
    if ('children' in block) flatten(block.children, into);
  }
  return into;
}

/** The sections whose heading matches. A match inside one of them is part of it. */
export function findSections(blocks: readonly Block[], matches: (heading: Heading) => boolean): Section[] {
  const sections: Section[] = [];
  let current: Section | undefined;
  for (const block of blocks) {
    if (block.type === 'heading' && !(current && block.depth > current.heading.depth)) {
      current = matches(block) ? { heading: block, blocks: [] } : undefined;
      if (current) sections.push(current);
    } else current?.blocks.push(block);
  }
  return sections;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\u001b\[[\d;]*m/g;

/** Terminals, word processors and chat windows leave colour codes, no-break spaces and typographic bullets. */
function tidy(line: string): string {
  return line
    .replace(COLOUR, '')
    .replaceAll('\u00a0', ' ')
    .replace(/^(\s*)[•◦▪‣–](?=\s)/, '$1-');
}

function fenceOf({ type, info, map, content }: Token): { info: string; closed: boolean } | undefined {
  if (type !== 'fence' || !map) return undefined;
  return { info: info.trim(), closed: map[1] - map[0] > content.split('\n').length };
}

/** People indent a fence to line up with the text after `- [ ] `, where CommonMark reads it as more text. */
function splitOffFences(text: string, firstLine: number): Block[] {
  const blocks: Block[] = [];
  let current: Extract<Block, { type: 'paragraph' | 'code' }> | undefined;
  for (const [offset, source] of text.split('\n').entries()) {
    const line = firstLine + offset;
    if (/^\s*(```+(?!`)[^`]*|~~~.*)$/.test(source)) {
      current = current?.type === 'code' ? undefined : { type: 'code', line, text: '' };
      if (current) blocks.push(current);
    } else if (current) current.text += `\n${source}`;
    else {
      current = { type: 'paragraph', line, text: source };
      blocks.push(current);
    }
  }
  return blocks;
}
