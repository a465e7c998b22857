import type { Line, Span, Tone } from '../output/lines.js';
import type { Html } from './markup.js';

/** Every string in a document is text, whoever wrote it. Only a writer escapes. */
export type Inline =
  | string
  | {
      text: string;
      tone?: Tone;
      as?: 'code' | 'status' /** The id of a place in a figure. */;
      link?: string;
    };

export type Text = Inline | Inline[];

/** A line of a list, with what belongs under it. */
export interface Item {
  text: Text;
  blocks?: Block[];
}

/** A cell is its `mark` where room is short, and otherwise its `words`. A page shows `note` under the pointer. */
export interface Matrix {
  corner: string;
  columns: { name: string; note?: string }[];
  rows: { name: string; cells: { mark: string; words: string; tone: Tone; note: string }[] }[];
  legend: string;
  /** For a terminal that has no room for all columns: a shorter form of each mark, and what those mean. */
  brief?: { of(mark: string): string; legend: string };
}

export interface Section {
  title?: Text;
  /** The upshot. It follows the title, except on a terminal, which is read from its end. */
  summary?: Text;
  blocks: Block[];
}

/** `noun` names the entries, in the plural, of a list or table that may be folded when it is long. */
export type Block =
  | ({ type: 'section' } & Section)
  | { type: 'paragraph'; text: Text }
  | { type: 'list'; items: Item[]; noun?: string }
  | { type: 'facts'; rows: [name: string, value: Text][] }
  | { type: 'table'; head: string[]; rows: Text[][]; noun?: string }
  | ({ type: 'matrix' } & Matrix)
  | { type: 'code'; text: string; language: 'text' | 'diff' | 'sh' | 'json' | 'yaml' | 'toml' }
  /** A drawing, which only a page can show. */
  | { type: 'figure'; style: string; html: Html };

export interface Document extends Section {
  /** For Markdown that goes to a place smaller than a job summary. */
  maxBytes?: number;
}

export const paragraph = (text: Text): Block => ({ type: 'paragraph', text });

export const list = (texts: readonly Text[], noun?: string): Block => ({
  type: 'list',
  items: texts.map((text) => ({ text })),
  noun,
});

export const section = (title: Text, ...blocks: Block[]): Block => ({ type: 'section', title, blocks });

export const inlinesOf = (text: Text): Exclude<Inline, string>[] =>
  [text].flat().map((inline) => (typeof inline === 'string' ? { text: inline } : inline));

export const wordsIn = (text: Text): string =>
  inlinesOf(text)
    .map((inline) => inline.text)
    .join('');

export const lineOf = (text: Text): Line =>
  typeof text === 'string'
    ? text
    : inlinesOf(text).map(({ text, tone }): Span => (tone ? { text, tone } : text));

/** The blocks that have something to say. No writer shows an empty list, or a heading over nothing. */
export const filled = (blocks: readonly Block[] = []): Block[] =>
  blocks.filter((block) => {
    if (block.type === 'section') return block.summary !== undefined || filled(block.blocks).length > 0;
    if (block.type === 'paragraph') return wordsIn(block.text) !== '';
    if (block.type === 'list') return block.items.length > 0;
    return !('rows' in block) || block.rows.length > 0;
  });
