import { relative } from 'node:path';
import type { Defect, FoundSetup, KeyPath, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';

/** What one kind of file adds to a setup. */
export type Found = Partial<
  Pick<
    FoundSetup,
    'files' | 'rules' | 'hooks' | 'instructions' | 'texts' | 'helpers' | 'sandboxes' | 'others'
  >
>;

export const objectOr = (value: unknown): Record<string, unknown> => (json.isObject(value) ? value : {});

export const listOr = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const valueAt = ({ value }: SetupFile, path: KeyPath): unknown =>
  path.reduce<unknown>((holder, key) => Object(holder)[key], value);

export const partAt = (
  source: SetupFile,
  path: KeyPath,
  name: string,
  outcome: string | Defect,
): SetupPart => ({
  file: source.file,
  line: source.lineOf(path),
  name,
  outcome,
});

export const wholeFile = (
  file: string,
  { top }: Pick<Place, 'top'>,
  outcome: string | Defect,
): SetupPart => ({
  file,
  line: 1,
  name: `the file ${relative(top, file)}`,
  outcome,
});

/** One entry for many harmless things, which its reason names. */
export function grouped(
  name: string,
  members: readonly { file: string; line?: number; name: string }[],
  reason: string,
): SetupPart[] {
  const names = members.map((member) => member.name);
  const listed =
    names.length > 6 ? `${names.slice(0, 5).join(', ')} and ${names.length - 5} more` : names.join(', ');
  return members
    .slice(0, 1)
    .map(({ file, line = 1 }) => ({ file, line, name, outcome: `${reason}: ${listed}.` }));
}

/** Each Markdown file under a folder, with its path from there. Links may form a ring, so the depth is bounded. */
export function markdownUnder(
  { host }: Pick<Place, 'host'>,
  folder: string,
  depth = 5,
): { file: string; name: string; text: string }[] {
  const walk = (path: string, left: number): ReturnType<typeof markdownUnder> =>
    host
      .listFolder(path)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .sort()
      .flatMap((name) => {
        const file = `${path}/${name}`;
        const text = /\.(md|mdc)$/i.test(name) ? host.readFile(file) : undefined;
        if (text !== undefined) return { file, name: relative(folder, file), text };
        return left > 1 ? walk(file, left - 1) : [];
      });
  return walk(folder, depth);
}
