import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { oneLine } from './plain.js';
import { readText } from './read-text.js';
import { expansionFault } from './yaml-limits.js';

export interface YamlFile<Value> {
  value: Value;
  /** The line of the value at `path`, or of the nearest one around it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Reads a YAML file that must fit a schema. A fault is thrown under `code`, with file and line. */
export async function readYaml<Value>(
  path: string,
  schema: z.ZodType<Value>,
  { code, hint }: { code: string; hint: string },
): Promise<YamlFile<Value>> {
  const text = await readText(path, code);
  if (text === undefined) throw new HarnError(code, `${path} does not exist.`, { hint: 'Check the path.' });
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const fault = (line: number, message: string): HarnError =>
    new HarnError(code, `${path}:${line}: ${oneLine(message, 600)}`, { hint });
  const lineOf = (keys: readonly PropertyKey[]): number => {
    if (keys.length === 0) return 1;
    const parent = document.getIn(keys.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))?.key
      : document.getIn(keys, true);
    return isNode(node) ? lineAt(node.range?.[0]) : lineOf(keys.slice(0, -1));
  };

  const excess = expansionFault(document.contents);
  if (excess) throw fault(lineAt(excess.offset), excess.message);
  const [error] = document.errors;
  if (error) throw fault(lineAt(error.pos[0]), `not valid YAML (${error.message}).`);
  let raw: unknown;
  try {
    raw = document.toJS({ maxAliasCount: -1 });
  } catch (thrown) {
    throw fault(1, `not valid YAML (${messageOf(thrown)}).`);
  }
  const parsed = schema.safeParse(raw ?? {});
  if (parsed.success) return { value: parsed.data, lineOf };
  const { keys, message } = firstFault(parsed.error);
  throw fault(lineOf(keys), message);
}

/** A misspelt key comes first, since it is the cause of the missing one. */
export function firstFault({ issues }: z.ZodError): { keys: PropertyKey[]; message: string } {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = issue?.path ?? [];
  return {
    keys: issue?.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path,
    message: `${path.length > 0 ? `${path.join('.')}: ` : ''}${issue?.message}.`,
  };
}
