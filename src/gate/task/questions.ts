import { spansOf, splitCheckbox, textOf, titleOf } from '../markdown/inline.js';
import { type Block, findSections } from '../markdown/markdown.js';

export interface OpenQuestion {
  line: number;
  text: string;
}

const TAG = /\[\s*(critical|blocking)\s*\]/i;
/** The tag, after nothing but marks and an id such as `Q1:`. */
const LEADING_TAG =
  /^[^\p{L}~]{0,20}(q(uestion)?[ -]?\d*\P{L}{1,8})?(\[\s*(critical|blocking)\s*\]|\(blocking\))/iu;
const QUESTION_BLOCK = /^[^\p{L}~]{0,20}question\b[\s\w-]{0,30}[[(:]\s*blocking\b/iu;
const RESOLVED = /\[\s*(resolved|answered)\s*\]|^\W{0,8}(status:\s*)?(resolved|answered)\s*(:|by\b|$)/im;
const SUMMARY = /^block(ed|ing) questions?:\s*(.*)/is;
const NONE_LEFT =
  /^\W*($|\{\{|(none|nothing|n\/a|0)\b|no\b(?! idea))|(?<!(\bnot|n't|\byet|\bbe) )\b(resolved|answered)\b/i;
const TRAILING_TAG = /\[\s*(critical|blocking)\s*\]$/i;
const BARE_TAG = /^\W{0,20}(CRITICAL\b|[Cc]ritical\s*[:)])/;

/** Blocking questions that are not ticked off. Fenced blocks and comments hold none. */
export function findOpenQuestions(blocks: readonly Block[]): OpenQuestion[] {
  const sections = findSections(blocks, (heading) => /\b(questions?|blockers)\b/.test(titleOf(heading.text)));
  const underQuestions = new Set(sections.flatMap((section) => section.blocks));
  const found: OpenQuestion[] = [];

  /** `below` is given for the first block of a list item: the remarks and sub-items that follow it there. */
  const visit = (block: Block, listed: boolean, below?: string[]): void => {
    const scan = (source: string, firstLine: number, entry: boolean): void => {
      const offset = openLine(source, listed, entry, below ?? []);
      if (offset === undefined) return;
      found.push({
        line: firstLine + offset,
        text: textOf(splitCheckbox(source.split('\n')[offset] ?? '').rest.slice(0, 1000)),
      });
    };
    if ('children' in block) {
      for (const [index, child] of block.children.entries()) {
        const opensItem = block.type === 'item' && index === 0;
        visit(child, listed, opensItem ? block.children.slice(1).flatMap(firstParagraph) : undefined);
      }
    } else if (block.type === 'table') {
      for (const { cells, line } of block.rows) {
        const settled = cells.some((cell) => splitCheckbox(cell).box === 'ticked' || RESOLVED.test(cell));
        if (listed && !settled) scan(cells.join(' '), line, true);
      }
    } else if (block.type !== 'code')
      scan(block.text, block.line, below !== undefined || block.type === 'heading');
    // Markdown makes code of a list that is indented by a tab or four spaces, which its writer did not mean.
    else if (block.indented) {
      let line = block.line;
      for (const part of block.text.split(/\n(?=[ \t>]*(?:[-+*]|\d+[.)])\s|\n)/)) {
        const entry = part.replace(/^[ \t>]*([-+*]|\d+[.)])\s+/, '');
        const meant = listed || entry !== part || QUESTION_BLOCK.test(part.trim());
        if (meant) scan(entry, line, entry !== part);
        line += part.split('\n').length;
      }
    }
    // The second generation's own language: a block in it is the task's content, not a quotation.
    else if (block.fence?.info.toLowerCase() === 'sol') {
      let line = block.line + 1;
      for (const part of block.text.split('\n\n')) {
        scan(part, line, false);
        line += part.split('\n').length + 1;
      }
    }
  };
  for (const block of blocks) visit(block, underQuestions.has(block));
  return found;
}

function firstParagraph(block: Block): string[] {
  const first = 'children' in block ? block.children[0] : block;
  return first?.type === 'paragraph' ? [first.text] : [];
}

/**
 * Which line of a paragraph opens a blocking question. Outside a section of questions it takes an open box or
 * a question mark, since reviews also grade their findings as `[CRITICAL]`.
 */
function openLine(source: string, listed: boolean, entry: boolean, below: string[]): number | undefined {
  if (!/critical|block(ed|ing)/i.test(source)) return undefined;
  const lines = source.split('\n');
  const own = splitCheckbox(source).box;
  const resolved = [source, ...below.filter((text) => !TAG.test(text))].some((text) => RESOLVED.test(text));
  const asks = source.includes('?');
  const index = lines.findIndex((line, position) => {
    if (!/critical|block(ed|ing)/i.test(line)) return false;
    // A bullet that lacks its space, or is indented too far, is still meant as one.
    const { box = own, rest } = splitCheckbox(line.trim().replace(/^([-+*]|\d+[.)])\s*(?=\[)/, ''));
    if (box === 'ticked') return false;
    const spans = spansOf(rest);
    const text = spans
      .map((span) => span.text)
      .join('')
      .trim();
    const summary = SUMMARY.exec(text)?.[2];
    if (summary !== undefined) {
      // With nothing after the colon, the questions are the list below.
      const entries = summary ? [summary] : position === lines.length - 1 ? below : [];
      return entries.some(
        (item) => splitCheckbox(item).box !== 'ticked' && !NONE_LEFT.test(item.slice(0, 1000)),
      );
    }
    if (box !== 'open' && resolved) return false;
    if (QUESTION_BLOCK.test(text)) return true;
    if (LEADING_TAG.test(text)) return box === 'open' || (listed && (entry || !spans[0]?.code)) || asks;
    const tagged = spans.some((span) => !span.code && TAG.test(span.text));
    if (box === 'open' && (tagged ? TRAILING_TAG.test(text) : listed && BARE_TAG.test(text))) return true;
    const remark = position === 0 && /^(\(|~~|none\b|no\b)/i.test(text);
    return listed && tagged && (box === 'open' || (entry && !remark));
  });
  return index === -1 ? undefined : index;
}
