import markdownIt, { type StateBlock, type Token } from 'markdown-it';
import { HarnError } from '../../base/errors/harn-error.js';
import { MAX_NESTING } from '../../base/text/jsonc.js';
import { ambiguous } from '../ambiguous.js';

/** Short rows are padded to their header's width, so a small table can stand for millions of cells. */
const MAX_TOKENS = 3_000_000;

// HTML and link definitions stay text: as markup, both would swallow lines that the gate must see.
const parser = markdownIt({ html: false }).disable('reference');
const interrupts = { alt: ['paragraph', 'blockquote', 'list'] };
parser.block.ruler.before('table', 'limits', enforceLimits, interrupts);
parser.block.ruler.before('table', 'comment', skipComment, interrupts);
// Past its own limit the parser drops content without a word, so that limit lies beyond ours.
parser.set({ maxNesting: 4 * MAX_NESTING });

const inlineParser = markdownIt({ html: false, maxNesting: 8 });

/** The block structure of GitHub-flavoured Markdown, with line numbers. Inline markup is left as source. */
export function tokenize(source: string, file: string): Token[] {
  const tokens: Token[] = [];
  parser.block.parse(source, parser, { file }, tokens);
  return tokens;
}

export function tokenizeInline(source: string): Token[] {
  return inlineParser.parseInline(source, {})[0]?.children ?? [];
}

export function tooDeep(file: string, line: number): HarnError {
  return new HarnError('limit', `${file}:${line}: nested deeper than ${MAX_NESTING} levels.`, {
    hint: 'Flatten it, or put it in a fenced code block.',
  });
}

function enforceLimits(state: StateBlock, line: number): boolean {
  const file = String(state.env.file);
  // A list and its item are a level each.
  if (state.level > 2 * MAX_NESTING + 2) throw tooDeep(file, line + 1);
  if (state.tokens.length <= MAX_TOKENS) return false;
  throw new HarnError('limit', `${file}:${line + 1}: too many paragraphs, list items and table cells.`, {
    hint: 'Split the file, or put long output in a fenced code block.',
  });
}

/** A comment that opens a line may span blank lines. One that shares its only line with text is left inline. */
function skipComment(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  if (!state.src.startsWith('<!--', start) || (state.sCount[line] ?? 0) - state.blkIndent > 3) return false;
  const close = state.src.indexOf('-->', start + 2);
  if (close === -1) {
    throw ambiguous(String(state.env.file), line + 1, 'this comment is never closed', 'End it with -->.');
  }
  let last = line;
  while ((state.eMarks[last] ?? close) < close) last += 1;
  const followed = state.src.slice(close + 3, state.eMarks[last]).trim() !== '';
  if (followed && last === line) return false;
  if (!silent) state.line = followed ? last : last + 1;
  return true;
}
