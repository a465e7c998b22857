import { tokenizeInline } from './parser.js';

/** A stretch of a line as a reader sees it: without emphasis, escapes and comments. */
export interface Span {
  text: string;
  code: boolean;
}

export function spansOf(source: string): Span[] {
  if (!/[`*_\\&<[~]/.test(source)) return [{ text: source, code: false }];
  const spans: Span[] = [];
  const add = (text: string, code = false): void => {
    const last = spans.at(-1);
    if (last && !last.code && !code) last.text += text;
    else if (text) spans.push({ text, code });
  };
  let target = '';
  for (const token of tokenizeInline(source)) {
    if (token.type === 'link_open') target = token.markup === 'autolink' ? '' : ` ${token.attrGet('href')}`;
    else if (token.type === 'link_close') add(target);
    else if (token.type.endsWith('break')) add('\n');
    else if (token.tag === 's') add('~~');
    else add(token.content, token.type === 'code_inline');
  }
  return withoutComments(spans);
}

export function textOf(source: string): string {
  return spansOf(source)
    .map(({ text }) => text)
    .join('')
    .trim();
}

/** A heading or a label, for comparing: lower case, without numbering, emoji or a closing colon. */
export function titleOf(source: string): string {
  return textOf(source.slice(0, 300))
    .toLowerCase()
    .replace(/^\P{L}+|[^\p{L}\d)]+$/gu, '')
    .replace(/\s+/g, ' ');
}

/** Splits `[x] text` into its box and the rest. */
export function splitCheckbox(source: string): { box?: 'ticked' | 'open'; rest: string } {
  const match = /^\[( ?[xX✓✔] ?|[ ?~-]?)\](?!\()\s*/.exec(source);
  if (!match) return { rest: source };
  return { box: /[xX✓✔]/.test(match[1] ?? '') ? 'ticked' : 'open', rest: source.slice(match[0].length) };
}

/** A comment that never closes is text. */
function withoutComments(spans: Span[]): Span[] {
  let kept: Span[] = [];
  let held: Span[] | undefined;
  for (const span of spans) {
    for (const text of span.code ? [span.text] : span.text.split(/(<!--|-->)/).filter(Boolean)) {
      if (!span.code && text === '<!--') held ??= [];
      if (!span.code && text === '-->' && held) held = undefined;
      else (held ?? kept).push({ text, code: span.code });
    }
  }
  if (held) kept = kept.concat(held);
  return kept;
}
