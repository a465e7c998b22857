import { isNode, LineCounter, parseDocument } from 'yaml';
import type { KeyPath, MarkdownFiles, SetupFile, SetupText } from '../../index.js';
import { under as filesUnder } from './under.js';

const BLOCK = /^(\ufeff?---[ \t]*\r?\n)(.*?)(^---)/ms;

const blockOf = (text: string): RegExpExecArray | undefined => {
  const found = BLOCK.exec(text);
  return found?.index === 0 ? found : undefined;
};

/** CLIs forgive a value such as `description: Use when: ...`, which is not YAML. */
function parseLeniently(yaml: string): {
  document: ReturnType<typeof parseDocument>;
  lineCounter: LineCounter;
} {
  const parse = (text: string): ReturnType<typeof parseLeniently> => {
    const lineCounter = new LineCounter();
    return { document: parseDocument(text, { lineCounter, uniqueKeys: false }), lineCounter };
  };
  const strict = parse(yaml);
  if (strict.document.errors.length === 0) return strict;
  return parse(
    yaml.replace(
      /^([\w-]+): +(?![|>][+-]?$|(["']).*\2$|\[[^[\]]*\]$|[\w-]+$)(.+)$/gm,
      (_, key, _quote, value) => `${key}: ${JSON.stringify(value)}`,
    ),
  );
}

/** The front matter of a Markdown file. Its `value` is absent if there is none. */
export function open({ file, text }: SetupText): SetupFile {
  const yaml = blockOf(text)?.[2];
  if (yaml === undefined) return { file, text, value: undefined, lineOf: () => 1 };
  const { document, lineCounter } = parseLeniently(yaml);
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line + 1;
  const lineOf = (path: KeyPath): number => {
    const node = document.getIn(path, true);
    if (path.length === 0) return 1;
    return isNode(node) ? lineAt(node.range?.[0]) : lineOf(path.slice(0, -1));
  };
  const [error] = document.errors;
  const fault = error && { line: lineAt(error.pos[0]), message: 'not valid YAML' };
  try {
    return { file, text, value: document.toJS() ?? {}, lineOf, fault };
  } catch {
    return { file, text, value: {}, lineOf, fault: fault ?? { line: 1, message: 'not valid YAML' } };
  }
}

/** As `setup.set`, for front matter. */
export function set({ text }: SetupText, path: KeyPath, value: unknown): string {
  const { document } = parseLeniently(blockOf(text)?.[2] ?? '');
  if (document.errors.length > 0 || !document.hasIn(path.slice(0, -1))) return text;
  document.setIn(path, document.createNode(value));
  const yaml = document.toString({
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
  });
  return text.replace(BLOCK, (_, start, _old, end) => `${start}${yaml}${end}`);
}

/** What is meant for the model. */
export const body: MarkdownFiles['body'] = ({ file, text }) => ({
  file,
  text: text.slice(blockOf(text)?.[0].length).replace(/<!--.*?-->/gs, '\n'),
});

export const under: MarkdownFiles['under'] = ({ host }, folder, depth = 5) =>
  filesUnder(host, folder, /\.mdc?$/i, depth);

const LIKE_A_FILE = /^([\w.~]|\/(home|Users)\/)[^*<{]*\.(md|txt)$|^(\.\.?|~)\/[^*<{]*\.\w+$/;

export const imports: MarkdownFiles['imports'] = (text) => {
  const prose = text.replace(
    /^ *(```|~~~).*?^ *\1|<!--.*?-->|`[^`\n]*`|(?<=\n\n)(?: {4}|\t)(?![-*\d])[^\n]*/gms,
    (code) => code.replace(/[^\n]/g, '_'),
  );
  return prose.split('\n').flatMap((line, index) =>
    [...line.matchAll(/(?<=^|\s)@((?:\\ |[^\s#])+)/g)].map(([, word = '']) => {
      const name = word.replaceAll('\\ ', ' ').replace(/[.,;:!?)]+$/, '');
      return { word, name, line: index + 1, looksLikeFile: LIKE_A_FILE.test(name) };
    }),
  );
};
