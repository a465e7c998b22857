import { resolve } from 'node:path';
import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import { isObject } from '../../base/text/json-object.js';
import { firstFault, readYaml } from '../../base/text/yaml-file.js';
import { actionOf, isActionName } from '../../lab/actions/index.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { TEST_KINDS, testFileSchema } from '../schemas.js';
import type { Test } from './test.js';

type Path = readonly PropertyKey[];

const KINDS = Object.keys(TEST_KINDS) as (keyof typeof TEST_KINDS)[];
const HINT = 'docs/guides/test.md describes the format.';

/** The tests of one file, a list giving one for each item. Any fault is thrown with its line. */
export async function readTestFile(
  file: string,
  folder: string,
  adapterIds: readonly string[],
): Promise<Test[]> {
  // Each test is checked against its own kind, since a union's fault would list them all.
  const outline = testFileSchema.extend({ tests: z.array(z.unknown()).min(1) });
  const { value: whole, lineOf } = await readYaml(file, outline, { code: 'usage', hint: HINT });
  const fault = (at: Path, message: string, hint: string = HINT): HarnError =>
    new HarnError('usage', `${file}:${lineOf(at)}: ${message}`, { hint });
  const checkAdapters = (ids: readonly string[] | undefined, at: Path): void => {
    const stray = ids?.find((id) => !adapterIds.includes(id));
    if (stray) throw fault([...at, 'adapters'], `Unknown adapter "${stray}".`, suggest(stray, adapterIds));
  };
  checkAdapters(whole.adapters, []);

  return whole.tests.flatMap((entry, index) => {
    const at = ['tests', index];
    const [kind, second] = KINDS.filter((key) => isObject(entry) && key in entry);
    if (!kind || second) throw fault(at, `A test has exactly one of: ${KINDS.join(', ')}.`);
    const { data: given, error } = TEST_KINDS[kind].safeParse(entry);
    if (error) {
      const { keys, message } = firstFault(error);
      const known = Object.keys(TEST_KINDS[kind].shape);
      const isStray = keys.length === 1 && !known.includes(String(keys[0]));
      throw fault([...at, ...keys], message, isStray ? suggest(String(keys[0]), known) : HINT);
    }
    checkAdapters(given.adapters, at);
    const { cwd = '.', ...options } = {
      ...whole.with,
      ...('with' in given && given.with),
    } as Partial<TurnOptions>;
    const values = given as Record<string, unknown>;
    const action = isActionName(kind) ? actionOf({ kind }) : undefined;
    const further = Object.fromEntries(Object.keys(action?.test.keys ?? {}).map((key) => [key, values[key]]));
    const subjects = [values[kind]].flat();
    return subjects.map((value, item) => {
      const { subject, ...details } = action?.parse(value) ?? { subject: String(value) };
      const named = subjects.length > 1 ? `${given.name}: ${subject}` : given.name;
      return {
        expect: 'seen',
        spellings: whole.spellings ?? true,
        ...given,
        ...(kind === 'command' && { expect: 'succeeded', wanted: given.expect ?? {} }),
        kind,
        subject,
        details: { ...details, ...further, in: values.in },
        name: given.name ? named : `${kind} ${subject}`,
        file: resolve(file),
        line: lineOf(subjects.length > 1 ? [...at, kind, item] : at),
        folder: resolve(folder, cwd),
        adapters: given.adapters ?? whole.adapters,
        with: options,
      } as Test;
    });
  });
}
