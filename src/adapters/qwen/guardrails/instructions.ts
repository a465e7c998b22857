import { dirname, relative, resolve } from 'node:path';
import type { FoundSetup, SetupPart, SetupPlace, SetupText } from '../../../sdk/index.js';
import { intent, markdown, parts, paths, setup } from '../../../sdk/kit/index.js';

const USUAL = ['QWEN.md', 'AGENTS.md'];
const MAX_DEPTH = 5;

type Found = Required<Pick<FoundSetup, 'instructions' | 'texts' | 'others'>>;

/** `names` are those of `context.fileName`, which take the place of the usual ones. */
export function readInstructions(place: SetupPlace, names: readonly string[]): Found {
  const { host, top } = place;
  const folders = setup.folders(host, top);
  const own = [
    ...setup.find(host, folders, names.length > 0 ? names : USUAL),
    ...setup.find(host, [top], ['.qwen/QWEN.local.md']),
  ];
  const rules = markdown.under(place, `${top}/.qwen/rules`).filter(({ name }) => name.endsWith('.md'));
  const scoped = rules.filter((rule) => Object(markdown.open(rule).value).paths);
  const seen = new Set(own.map(({ file }) => file));
  const others: SetupPart[] = [];

  /** Qwen Code puts a file's text in the place of its import, so the parts around that arrive apart. */
  function withImports({ file, text }: SetupText, depth = 0): SetupText[] {
    const lines = text.split('\n');
    const imported = (depth < MAX_DEPTH ? markdown.imports(text) : []).flatMap((mention) => {
      const { word, name, line, looksLikeFile } = mention;
      lines[line - 1] = lines[line - 1]?.replace(`@${word}`, '\n') ?? '';
      const path = resolve(dirname(file), word);
      const content = paths.isWithin(path, [top]) ? host.readFile(path) : undefined;
      if (content === undefined && looksLikeFile)
        others.push({ file, line, name: `the import @${name}`, outcome: whyMissing(mention, path, place) });
      if (content === undefined || seen.has(path)) return [];
      seen.add(path);
      return withImports({ file: path, text: content }, depth + 1);
    });
    return [{ file, text: lines.join('\n').replace(/<!--.*?-->/gs, '\n') }, ...imported];
  }

  const instructions = [
    ...own.flatMap((each) => withImports(each)),
    ...rules.filter((rule) => !scoped.includes(rule)).map(markdown.body),
  ];
  const replaced = setup.find(host, folders, USUAL).filter(({ file }) => !seen.has(file));
  return {
    instructions,
    texts: scoped.map(markdown.body),
    others: [
      ...others,
      ...replaced.map(({ file }) => parts.wholeFile(file, place, 'context.fileName leaves it out.')),
      ...parts.grouped(
        'rules for some paths',
        scoped.map(({ file }) => ({ file, name: relative(top, file) })),
        'They reach the model only when it reads or edits a file that they name',
      ),
    ],
  };
}

function whyMissing(
  { word, name }: { word: string; name: string },
  path: string,
  place: SetupPlace,
): SetupPart['outcome'] {
  if (word.startsWith('~') || !paths.isWithin(path, [place.top]))
    return { reason: 'Qwen Code imports only files of the project.' };
  if (word !== name && place.host.readFile(path.slice(0, name.length - word.length)) !== undefined)
    return {
      reason: 'Qwen Code takes the punctuation after an import for part of its name.',
      instead: `@${name}`,
    };
  return /\blocal\b/.test(name) || intent.isIgnored(name.replace(/^\.\//, ''), place)
    ? 'The file is not here, and seems to be one that each person makes.'
    : { reason: 'There is no such file beside the one that imports it, and Qwen Code says nothing of that.' };
}
