import { resolve } from 'node:path';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { HarnError, messageOf } from '../../errors/harn-error.js';
import { suggest } from '../../errors/suggest.js';
import { isObject } from '../../text/json-object.js';
import { oneLine } from '../../text/plain.js';
import { readText } from '../../text/read-text.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { TEST_KINDS, testFileSchema } from '../schemas.js';
import type { Test } from './test.js';

type Path = readonly PropertyKey[];

const KINDS = Object.keys(TEST_KINDS) as (keyof typeof TEST_KINDS)[];

/** The tests of one file, a list giving one for each item. Any fault is thrown with its line. */
export async function readTestFile(
  file: string,
  { shown, folder, adapterIds }: { shown: string; folder: string; adapterIds: readonly string[] },
): Promise<Test[]> {
  const source = await readText(file, 'config');
  if (source === undefined)
    throw new HarnError('usage', `There is no test file ${shown}.`, { hint: 'Check the path.' });
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const fault = (line: number, message: string, hint = 'docs/test.md describes the format.'): HarnError =>
    new HarnError('config', `${shown}:${line}: ${oneLine(message).replace(/\.?$/, '.')}`, { hint });
  const lineOf = (path: Path): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  const check = <Schema extends z.ZodObject>(schema: Schema, value: unknown, at: Path): z.infer<Schema> => {
    const { data, error } = schema.safeParse(value);
    if (data) return data;
    const issue = error?.issues.find(({ code }) => code === 'unrecognized_keys') ?? error?.issues[0];
    const { path = [], message } = issue ?? {};
    const [stray] = issue?.code === 'unrecognized_keys' ? issue.keys : [];
    const known = Object.keys((path.length > 0 ? testFileSchema.shape.with.unwrap() : schema).shape);
    const line = lineOf([...at, ...path, ...(stray ? [stray] : [])]);
    throw fault(line, [path.join('.'), message].filter(Boolean).join(': '), stray && suggest(stray, known));
  };
  const checkAdapters = (ids: readonly string[] | undefined, at: Path): void => {
    const stray = ids?.find((id) => !adapterIds.includes(id));
    if (stray)
      throw fault(lineOf([...at, 'adapters']), `Unknown adapter "${stray}"`, suggest(stray, adapterIds));
  };

  const [broken] = [...document.errors, ...document.warnings];
  if (broken)
    throw fault(
      lineCounter.linePos(broken.pos[0]).line,
      broken.message,
      'Put text that has a colon or a symbol in quotes.',
    );
  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw fault(1, messageOf(error));
  }
  const whole = check(testFileSchema.extend({ tests: z.array(z.unknown()).min(1) }), content, []);
  checkAdapters(whole.adapters, []);

  return whole.tests.flatMap((entry, index) => {
    const at = ['tests', index];
    const [kind, second] = KINDS.filter((key) => isObject(entry) && key in entry);
    if (!kind || second) throw fault(lineOf(at), `A test has exactly one of: ${KINDS.join(', ')}`);
    const given = check(TEST_KINDS[kind], entry, at);
    checkAdapters(given.adapters, at);
    const { cwd = '.', ...options } = { ...whole.with, ...given.with } as Partial<TurnOptions>;
    const subjects = [(given as Record<string, unknown>)[kind]].flat() as string[];
    return subjects.map((subject, item) => {
      const plain = `${kind} ${subject}`;
      const named = subjects.length > 1 ? `${given.name}: ${subject}` : given.name;
      return {
        expect: 'seen',
        spellings: whole.spellings ?? true,
        ...given,
        kind,
        subject,
        name: given.name ? named : plain,
        file,
        line: lineOf(subjects.length > 1 ? [...at, kind, item] : at),
        folder: resolve(folder, cwd),
        adapters: given.adapters ?? whole.adapters,
        with: options,
      } as Test;
    });
  });
}
