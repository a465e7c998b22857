import { basename, dirname, relative, resolve } from 'node:path';
import type { SetupPart, SetupText } from '../../../sdk/index.js';
import { markdown, parts, paths, setup } from '../../../sdk/kit/index.js';
import { dropped, type Found, objectOr, type Place } from './parts.js';

const WITH_IMPORTS = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'];
/** How many imports in a row Copilot was seen to follow. */
const MAX_HOPS = 2;

/** Whether its front matter narrows it to some files, or keeps it from this agent. */
function isScoped(source: SetupText): boolean {
  const { applyTo = '**', paths: globs, excludeAgent = '' } = objectOr(markdown.open(source).value);
  return (
    !/^\*(\*(\/\*)?)?$/.test(String(applyTo)) ||
    globs !== undefined ||
    /coding|cloud/.test(String(excludeAgent))
  );
}

export function readInstructions(place: Place): Found {
  const { host, folders, root } = place;
  const under = (name: string) => folders.flatMap((folder) => markdown.under(place, `${folder}/${name}`));
  const inFolder = under('.github/instructions');
  const isLoaded = ({ file }: SetupText): boolean => file.endsWith('.instructions.md');
  const rules = [
    ...inFolder.filter(isLoaded),
    ...under('.claude/rules').filter(({ file }) => file.endsWith('.md')),
  ];
  const scoped = rules.filter(isScoped);
  const written = setup.find(host, folders, WITH_IMPORTS);

  const others: SetupPart[] = [];
  const seen = new Set(written.map(({ file }) => host.realPath(file)));
  const withImports = ({ file, text }: SetupText, hops = 0): SetupText[] => {
    const imports = file.endsWith('.md') ? markdown.imports(text) : [];
    const imported = imports.flatMap(({ name, line, looksLikeFile }) => {
      const path = resolve(dirname(file), name);
      const isInside = !name.startsWith('~') && paths.isWithin(path, [root]);
      const content = isInside ? host.readFile(path) : undefined;
      if (seen.has(host.realPath(path)) || (content === undefined && !looksLikeFile)) return [];
      seen.add(host.realPath(path));
      if (content !== undefined && path.endsWith('.md') && hops < MAX_HOPS)
        return withImports({ file: path, text: content }, hops + 1);
      const outcome =
        isInside && content === undefined
          ? dropped(file, place, { reason: 'There is no such file, and Copilot says nothing of that.' })
          : 'harn cannot tell whether Copilot follows it.';
      others.push({ file, line, name: `the import @${name}`, outcome });
      return [];
    });
    // An import's own line may be replaced by what it brings.
    const own = text.split('\n').filter((_, at) => !imports.some(({ line }) => line === at + 1));
    return [markdown.body({ file, text: own.join('\n') }), ...imported];
  };
  const instructions = [
    ...written.flatMap((each) => withImports(each)),
    ...[...setup.find(host, folders, ['GEMINI.md']), ...rules.filter((rule) => !scoped.includes(rule))].map(
      markdown.body,
    ),
  ];
  const misnamed = inFolder
    .filter((source) => !isLoaded(source))
    .map((source) => {
      const reason = 'Copilot loads only the files of this folder whose names end in .instructions.md.';
      const instead = basename(source.file).replace(/(\.instructions?)?\.mdc?$/i, '.instructions.md');
      const isMeant = 'applyTo' in objectOr(markdown.open(source).value);
      return parts.wholeFile(source.file, place, isMeant ? { reason, instead } : reason);
    });
  return {
    instructions,
    texts: scoped.map(markdown.body),
    others: [
      ...others,
      ...misnamed,
      ...parts.grouped(
        'instructions for some files',
        scoped.map(({ file }) => ({ file, name: relative(root, file) })),
        'Their front matter keeps their text from the first request',
      ),
    ],
  };
}
