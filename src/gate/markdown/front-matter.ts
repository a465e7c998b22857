import { Composer, type CST, isMap, isScalar, Lexer, Parser } from 'yaml';
import { lineAt, MAX_NESTING } from '../../base/text/jsonc.js';
import { oneLine } from '../../base/text/plain.js';
import { ambiguous } from '../ambiguous.js';
import { tooDeep } from './parser.js';

/** A named value of a task, and where it stands. */
export interface Field {
  /** In lower case. */
  name: string;
  /** Absent when it is a list, a map or otherwise not plainly one word or phrase. */
  value?: string;
  /** The source of the whole value. */
  source: string;
  /** Where `value` starts in the file's text. */
  offset: number;
}

export interface FrontMatter {
  fields: Field[];
  /** The file with the front matter's lines blanked, so that line numbers hold. */
  body: string;
}

/** Reads the YAML between two `---` lines, at the top or below a leading comment. */
export function readFrontMatter(text: string, file: string): FrontMatter | undefined {
  const lead = text.trimStart().startsWith('<!--') ? text.indexOf('-->') + 3 : 0;
  const opening = /^\s*---[ \t]*(\r\n?|\n)/.exec(text.slice(lead));
  if (!opening) return undefined;
  const start = lead + opening[0].length;
  const closing = /^(---|\.\.\.)[ \t]*$/m.exec(text.slice(start));
  if (!closing) {
    throw ambiguous(
      file,
      lineAt(text, start) - 1,
      'the front matter is never closed',
      'End it with a line of ---.',
    );
  }
  const yaml = text.slice(start, start + closing.index).replace(/\r(?!\n)/g, '\n');
  const lineOf = (offset: number): number => lineAt(text, start + offset);
  const tokens = parseBounded(yaml, (offset) => tooDeep(file, lineOf(offset)));
  // The library's search for repeated keys is quadratic; the fields that matter are checked by their reader.
  const [document, second] = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens, true);
  const [fault] = document?.errors ?? [];
  const hint =
    'Write it as key: value lines, with quotes around a value that holds ": " or starts with a symbol.';
  if (fault) {
    throw ambiguous(
      file,
      lineOf(fault.pos[0]),
      `the front matter is not YAML (${oneLine(fault.message, 80)})`,
      hint,
    );
  }
  if (second || !isMap(document?.contents)) {
    throw ambiguous(file, lineOf(0), 'the front matter is not a map of keys and values', hint);
  }

  const fields = document.contents.items.map(({ key, value }): Field => {
    const name = isScalar(key) ? String(key.value).toLowerCase() : '';
    const [from = 0, to = 0] = value?.range ?? key?.range ?? [];
    const source = yaml.slice(from, to);
    const scalar = isScalar(value) ? String(value.value ?? '').trim() : undefined;
    const within = scalar === undefined ? -1 : source.indexOf(scalar);
    return {
      name,
      source,
      value: within === -1 ? undefined : scalar,
      offset: start + from + Math.max(0, within),
    };
  });
  const end = start + closing.index + closing[0].length;
  return { fields, body: '\n'.repeat(lineAt(text, end) - 1) + text.slice(end) };
}

/** The composer recurses, so depth is measured while parsing. Nothing after the first syntax error is of use. */
function parseBounded(yaml: string, tooDeepAt: (offset: number) => Error): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(yaml)) {
    tokens.push(...parser.next(lexeme));
    if (tokens.at(-1)?.type === 'error') break;
    // The stack also holds the document, and may hold a scalar.
    const depth = parser.stack.length - ('items' in (parser.stack.at(-1) ?? {}) ? 1 : 2);
    if (depth > MAX_NESTING) throw tooDeepAt(parser.offset);
  }
  return [...tokens, ...parser.end()];
}
