// What the model is given to read: instructions and skills.
import { relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { FoundSetup, SetupPart, SetupText } from '../../../sdk/index.js';
import { markdown, parts, paths, setup } from '../../../sdk/kit/index.js';
import { listOr, objectOr, type Place } from './layers.js';

/** Only the first of these names that exists anywhere is loaded. */
const USUAL = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const MAX_DEPTH = 6;

function glob(pattern: string, from: string, { host }: Place): SetupText[] {
  const { base, glob: rest } = picomatch.scan(pattern);
  if (!rest) return setup.find(host, ['/'], [resolve(from, pattern)]);
  const [start, fits] = [resolve(from, base), picomatch(rest, { dot: true })];
  const walk = (folder: string, left: number): string[] =>
    host
      .listFolder(folder)
      .filter((name) => name !== 'node_modules' && name !== '.git')
      .sort()
      .flatMap((name) => [`${folder}/${name}`, ...(left > 1 ? walk(`${folder}/${name}`, left - 1) : [])]);
  const found = walk(start, rest.includes('**') ? MAX_DEPTH : rest.split('/').length);
  return setup.find(
    host,
    ['/'],
    found.filter((path) => fits(relative(start, path))),
  );
}

export function readInstructions(place: Place): Required<Pick<FoundSetup, 'instructions' | 'others'>> {
  const { host, top, configs, brand } = place;
  const folders = setup.folders(host, top);
  const [usual = [], ...displaced] = USUAL.map((name) => setup.find(host, folders, [name])).filter(
    (found) => found.length > 0,
  );
  const listed = configs.flatMap(({ source, fields }) =>
    listOr(fields.instructions)
      .map(String)
      .flatMap((pattern, at): (SetupText | SetupPart)[] => {
        const part = (outcome: SetupPart['outcome']): SetupPart[] => [
          parts.partAt(source, ['instructions', at], `the instructions ${pattern}`, outcome),
        ];
        if (/^(https?:|~\/|\{)/.test(pattern) || !paths.isWithin(resolve(host.cwd, pattern), [top]))
          return part('They lie outside the project.');
        const found = folders.flatMap((folder) => glob(pattern, folder, place));
        return found.length > 0
          ? found
          : part({ reason: 'No file matches, and the CLI says nothing of that.' });
      }),
  );
  const older = (brand.olderFiles?.instructions ?? []).flatMap((pattern) => glob(pattern, host.cwd, place));
  const all = [...usual, ...older, ...listed.filter((each) => 'text' in each)];
  const instructions = [...new Map(all.map((each) => [each.file, each])).values()];
  const isLoaded = (file: string): boolean => instructions.some((each) => each.file === file);
  const mentions = usual.flatMap(({ file, text }) =>
    markdown
      .imports(text)
      .filter(({ name, looksLikeFile }) => looksLikeFile && !isLoaded(resolve(file, '..', name)))
      .map(({ name, line }) => ({ file, line, name })),
  );
  const unloaded = [
    ...displaced
      .flat()
      .filter(({ file }) => !isLoaded(file))
      .map(({ file }) =>
        parts.wholeFile(file, place, `It is not loaded beside ${relative(top, usual[0]?.file ?? '')}.`),
      ),
    ...parts.grouped('imports', mentions, 'An @ loads no file here, unless "instructions" lists it too'),
  ];
  // Without a setup of its own, these files are another agent's.
  const isOwn = configs.length + place.folders.length > 0;
  return {
    instructions,
    others: [...listed.filter((each) => 'outcome' in each), ...(isOwn ? unloaded : [])],
  };
}

export function readSkills(
  place: Place,
): Required<Pick<FoundSetup, 'helpers' | 'texts' | 'others'>> & { names: string[] } {
  const { host, top, folders, configs } = place;
  const under = (list: string[]): (SetupText & { name: unknown })[] =>
    list
      .flatMap((folder) => markdown.under(place, folder))
      .filter(({ file }) => file.endsWith('/SKILL.md'))
      .map((source) => ({ ...source, name: objectOr(markdown.open(source).value).name }));
  const added = configs.flatMap(({ fields: { skills } }) => listOr(objectOr(skills).paths ?? skills));
  const own = under([
    ...folders.flatMap((folder) => [`${folder}/skill`, `${folder}/skills`]),
    ...added.map((path) => resolve(host.cwd, String(path))).filter((path) => paths.isWithin(path, [top])),
  ]);
  const isOwn = configs.length + folders.length > 0;
  const shared = under(
    isOwn
      ? setup.folders(host, top).flatMap((each) => [`${each}/.claude/skills`, `${each}/.agents/skills`])
      : [],
  );
  const named = (list: typeof own): { file: string; line: number; name: string }[] =>
    list.flatMap(({ file, name }) => (typeof name === 'string' ? { file, line: 1, name } : []));
  const reason = 'A skill with no name in its front matter is passed over.';
  return {
    names: named([...own, ...shared]).map(({ name }) => name),
    helpers: named(own).map((each) => ({ ...each, kind: 'skill' })),
    texts: [...own, ...shared].map(markdown.body),
    others: [
      ...own
        .filter(({ name }) => typeof name !== 'string')
        .map(({ file }) => parts.wholeFile(file, place, { reason })),
      ...parts.grouped(
        "other agents' skills",
        named(shared),
        'It offers them too, and heeds no hook or list of tools in them',
      ),
    ],
  };
}
