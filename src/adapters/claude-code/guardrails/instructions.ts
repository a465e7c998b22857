import { basename, dirname, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { SetupFile, SetupPart, SetupText } from '../../../sdk/index.js';
import { intent, markdown, paths, setup } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';
import { type Found, grouped, listOr, objectOr, partAt, valueAt, wholeFile } from './parts.js';

/** How many imports in a row Claude Code is sure to follow. */
const MAX_HOPS = 4;

type Where = Pick<Place, 'host' | 'top'>;

export function readInstructions(settings: readonly SetupFile[], place: Where): Found {
  const { host, top } = place;
  const folders = setup.folders(host, top);
  const excludes = settings.flatMap((source) =>
    listOr(valueAt(source, ['claudeMdExcludes'])).flatMap((pattern, index) =>
      typeof pattern === 'string' && pattern ? { source, pattern, index } : [],
    ),
  );
  const isExcluded = picomatch(
    excludes.map(({ pattern }) => pattern),
    { dot: true },
  );
  const named = ({ file }: SetupText): { file: string; name: string } => ({
    file,
    name: relative(top, file),
  });
  const inRules = folders.flatMap((folder) => markdown.under(place, `${folder}/.claude/rules`));
  const rules = inRules.filter(({ name }) => name.endsWith('.md'));
  const own = setup.find(host, folders, ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md']);
  // By itself, AGENTS.md is no sign that a project uses Claude Code.
  const shared = settings.length + own.length > 0 ? setup.find(host, folders, ['AGENTS.md']) : [];
  const written = [...(own.length > 0 ? own : shared), ...rules];
  const loaded = written.filter(({ file }) => !isExcluded(file));
  const scoped = rules.filter((rule) => loaded.includes(rule) && objectOr(markdown.open(rule).value).paths);

  const others: SetupPart[] = [];
  const seen = new Set(written.map(({ file }) => host.realPath(file)));
  const withImports = (source: SetupText, hops = 0): SetupText[] => [
    markdown.body(source),
    ...(hops < MAX_HOPS ? importsOf(source, place, others) : []).flatMap((imported) => {
      const real = host.realPath(imported.file);
      if (seen.has(real) || isExcluded(imported.file)) return [];
      seen.add(real);
      return withImports(imported, hops + 1);
    }),
  ];
  const instructions = loaded
    .filter((each) => !scoped.some(({ file }) => file === each.file))
    .flatMap((each) => withImports(each));
  const texts = scoped.flatMap((each) => withImports(each));
  return {
    instructions,
    texts,
    others: [
      ...others,
      ...shared
        .filter(({ file, text }) => !seen.has(host.realPath(file)) && !own.some((each) => each.text === text))
        .map(({ file }) =>
          wholeFile(file, place, 'Beside a CLAUDE.md, Claude Code loads it only if that imports it.'),
        ),
      ...excludes
        .filter(({ pattern }) => !/^(\/|\*\*|\{|[A-Za-z]:)/.test(pattern))
        .map(({ source, pattern, index }) =>
          partAt(source, ['claudeMdExcludes', index], `claudeMdExcludes ${pattern}`, {
            reason: 'The pattern is matched against absolute paths.',
            instead: `**/${pattern.replace(/^[.~]\//, '')}`,
          }),
        ),
      ...inRules
        .filter(({ name }) => name.endsWith('.mdc') && !rules.some((rule) => `${rule.name}c` === name))
        .map(({ file }) =>
          wholeFile(file, place, {
            reason: 'Claude Code loads only the .md files of this folder.',
            instead: basename(file).slice(0, -1),
          }),
        ),
      ...grouped(
        'rules for some paths',
        scoped.map(named),
        'They reach the model only when it reads a file that they name',
      ),
      ...grouped(
        'excluded instructions',
        written.filter((each) => !loaded.includes(each)).map(named),
        'claudeMdExcludes leaves them out',
      ),
    ],
  };
}

/** The files that `@path` brings in. What cannot be brought in is added to `others`. */
function importsOf({ file, text }: SetupText, place: Where, others: SetupPart[]): SetupText[] {
  const { host } = place;
  if (!file.endsWith('.md')) return [];
  return markdown.imports(text).flatMap(({ name, line, looksLikeFile }) => {
    const path = resolve(dirname(file), name.replace(/^~(?=\/)/, host.home));
    const isOwn = paths.isWithin(host.realPath(path), [host.realPath(host.cwd)]);
    const content = isOwn ? host.readFile(path) : undefined;
    const isText = /\.(md|txt|json|ya?ml|toml)$|(^|\/)\w+$/.test(name);
    if (content !== undefined && isText) return { file: path, text: content };
    if (content === undefined && !looksLikeFile) return [];
    const isPersonal =
      /\blocal\b/.test(name) ||
      [name, ...name.split('/')].some((part) => /\w/.test(part) && intent.isIgnored(part, place));
    const fromTop = resolve(place.top, name);
    const outcome = (): SetupPart['outcome'] => {
      if (!isOwn) return 'It lies outside the working folder, so it loads only once a person has agreed.';
      if (content !== undefined)
        return 'harn cannot tell whether Claude Code takes a file of this type for text.';
      if (isPersonal) return 'The file is not here, and seems to be one that each person makes.';
      return host.readFile(fromTop) === undefined
        ? { reason: 'There is no such file, and Claude Code says nothing of that.' }
        : {
            reason: 'An import starts at the folder of the file that holds it.',
            instead: `@${relative(dirname(file), fromTop)}`,
          };
    };
    others.push({ file, line, name: `the import @${name}`, outcome: outcome() });
    return [];
  });
}
