import { isDeepStrictEqual } from 'node:util';
import { parse, patch, TomlDocument } from '@decimalturn/toml-patch';
import { lineEndingOf } from '../../../base/text/json-edit.js';
import { valueAt } from '../../../base/text/json-object.js';
import type { KeyPath, SetupFile } from '../../index.js';

type Position = { line: number; column: number };

/** What is used of the library's syntax tree, whose types it does not export. */
interface Node {
  type: string;
  loc: { start: Position; end: Position };
  key?: { value?: string[]; item?: { value: string[] } };
  value?: Node;
  item?: Node;
  items?: Node[];
}

export function openToml(text: string): Omit<SetupFile, 'file' | 'text'> {
  let nodes: Map<string, Node> | undefined;
  const lineOf = (path: KeyPath): number => {
    nodes ??= nodesByPath(text);
    return path.length === 0 ? 1 : (nodes.get(idOf(path))?.loc.start.line ?? lineOf(path.slice(0, -1)));
  };
  try {
    return { value: parse(text), lineOf };
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    const fault = { line, message: `not valid TOML (${message.trim().split('\n').at(-1)})` };
    return { value: undefined, fault, lineOf: () => 1 };
  }
}

const offsetIn = (text: string, { line, column }: Position): number =>
  text
    .split(/(?<=\n)/)
    .slice(0, line - 1)
    .join('').length + column;

export function setToml(text: string, path: KeyPath, value: unknown): string {
  const node = nodesByPath(text).get(idOf(path));
  // The library would keep the kind of quotes, and within some it gives a value's own line ends those of the file.
  if (node?.type === 'String' && typeof value === 'string') {
    const quoted = JSON.stringify(value).replaceAll('\u007f', '\\u007f');
    return text.slice(0, offsetIn(text, node.loc.start)) + quoted + text.slice(offsetIn(text, node.loc.end));
  }
  const headed = withHeader(text, path.slice(0, -1));
  const document = parse(headed);
  let holder = document;
  for (const [depth, key] of path.entries()) {
    const next = path[depth + 1];
    if (next === undefined) holder[key] = value;
    else if (!Object.hasOwn(holder, key) || typeof holder[key] !== 'object')
      holder[key] = typeof next === 'number' ? [] : {};
    holder = holder[key];
  }
  return patch(headed, document, text ? undefined : { trailingNewline: 1 });
}

/** A missing table gets a header of its own, where the library would put it and all within it on one line. */
function withHeader(text: string, table: KeyPath): string {
  if (valueAt(parse(text), table) !== undefined || table.some((key) => typeof key === 'number')) return text;
  const end = lineEndingOf(text);
  const names = table.map((key) => (/^[\w-]+$/.test(String(key)) ? key : JSON.stringify(key)));
  const headed = `${text}${/(^|\n)$/.test(text) ? '' : end}${text.trim() && end}[${names.join('.')}]${end}`;
  // An inline table around it cannot be added to from outside.
  return openToml(headed).fault ? text : headed;
}

/** Has the library write a change to the table or the list that holds a path's value, if there is such a value. */
function changeHolder(text: string, path: KeyPath, change: (holder: object, key: string) => void): string {
  const document = parse(text);
  if (valueAt(document, path) === undefined) return text;
  change(valueAt(document, path.slice(0, -1)) as object, String(path.at(-1)));
  return patch(text, document);
}

export function removeToml(text: string, path: KeyPath): string {
  const removed = changeHolder(text, path, (holder, key) =>
    Array.isArray(holder) ? holder.splice(Number(key), 1) : Reflect.deleteProperty(holder, key),
  );
  const loc = nodesByPath(text).get(idOf(path))?.loc;
  if (!loc) return removed;
  // The library also drops the comments above and beside it. A key or an item on a line of its own can go alone.
  const rest = text.slice(offsetIn(text, loc.end)).replace(/^[ \t]*,?[ \t]*(\r?\n)?/, '');
  const cuts = [{ ...loc.start, column: 0 }, loc.start].map(
    (from) => text.slice(0, offsetIn(text, from)) + rest,
  );
  return cuts.find((cut) => isDeepStrictEqual(openToml(cut).value, parse(removed))) ?? removed;
}

export const renameToml = (text: string, path: KeyPath, name: string): string =>
  changeHolder(text, path, (holder, key) => {
    if (Object.hasOwn(holder, name)) return;
    Reflect.set(holder, name, Reflect.get(holder, key));
    Reflect.deleteProperty(holder, key);
  });

const idOf = (path: KeyPath): string => JSON.stringify(path);

/** Each value's node. A table that only dotted keys make has the node of the first of them. */
function nodesByPath(text: string): Map<string, Node> {
  const nodes = new Map<string, Node>();
  const lengths = new Map<string, number>();
  const visit = (path: KeyPath, node: Node): void => {
    for (let depth = path.length; depth > 0 && !nodes.has(idOf(path.slice(0, depth))); depth--)
      nodes.set(idOf(path.slice(0, depth)), node);
    const items = (node.items ?? [])
      .map((each) => each.item ?? each)
      .filter(({ type }) => type !== 'Comment');
    for (const [index, item] of items.entries()) {
      if (item.key?.value && item.value) visit([...path, ...item.key.value], item.value);
      else visit([...path, index], item);
    }
  };
  for (const block of new TomlDocument(text).cst as unknown as Node[]) {
    if (block.key?.value && block.value) visit(block.key.value, block.value);
    const names = block.key?.item?.value ?? [];
    const path: (string | number)[] = [];
    // A header that leads through a list of tables means the last of them so far.
    for (const [depth, name] of names.entries()) {
      path.push(name);
      const adds = block.type === 'TableArray' && depth === names.length - 1;
      const length = (lengths.get(idOf(path)) ?? 0) + Number(adds);
      lengths.set(idOf(path), length);
      if (length > 0) path.push(length - 1);
    }
    if (names.length > 0) visit(path, block);
  }
  return nodes;
}
