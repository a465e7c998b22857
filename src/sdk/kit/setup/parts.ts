import { relative } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { valueAt as inValue } from '../../../base/text/json-object.js';
import type { Defect, KeyPath, SetupFile, SetupPart, SetupPlace } from '../../index.js';

export const valueAt = ({ value }: SetupFile, path: KeyPath): unknown => inValue(value, path);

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
  { top }: Pick<SetupPlace, 'top'>,
  outcome: string | Defect,
): SetupPart => ({
  file,
  line: 1,
  name: `the file ${relative(top, file)}`,
  outcome,
});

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

export const isComment = (key: string): boolean =>
  /^([^a-z]|(comments?|description|notes?|name|id)$)/i.test(key);

export function nearest(name: string, known: readonly string[]): string | undefined {
  const plain = name.toLowerCase().replace(/[_-]/g, '');
  return known.find(
    (each) => distance(plain, each.toLowerCase()) <= (each.length > 7 ? 2 : Number(each.length > 3)),
  );
}
