// Edits of permission maps, in which the order of the keys decides.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { KeyPath, SetupChange, SetupText } from '../../../sdk/index.js';
import { markdown, parts, setup } from '../../../sdk/kit/index.js';
import type { Entry } from './entries.js';
import { isJson, isMarkdown, objectOr } from './layers.js';

export const valueIn = (source: SetupText, path: KeyPath): unknown =>
  parts.valueAt((isMarkdown(source) ? markdown : setup).open(source), path);

export const keysIn = (source: SetupText, path: KeyPath): string[] =>
  Object.keys(objectOr(valueIn(source, path)));

/** Sets a key that the map at this path lacks, as its entry number `at`. A comment stays with the entry that it is about. */
export function insert(source: SetupText, path: KeyPath, at: number, key: string, value: unknown): string {
  const { text } = source;
  const map = findNodeAtLocation(parseTree(text) ?? { type: 'null', offset: 0, length: 0 }, [...path]);
  const [previous, next] = [at - 1, at].map((index) => map?.children?.[index]);
  if (!map || !next || setup.open(source).fault) return setup.set(source, [...path, key], value);
  const entry = `${JSON.stringify(key)}: ${JSON.stringify(value)},`;
  const from = previous ? previous.offset + previous.length : map.offset;
  // The end of the line on which the opening brace or the comma stands, if the next entry starts on a later one.
  const [, head, end] =
    /^(\s*[{,](?:[ \t]|\/\*.*?\*\/|\/\/.*)*)(\r?\n)/.exec(text.slice(from, next.offset)) ?? [];
  const indent = /[ \t]*$/.exec(text.slice(0, next.offset))?.[0];
  const [place, added] = head ? [from + head.length, `${end}${indent}${entry}`] : [next.offset, `${entry} `];
  return text.slice(0, place) + added + text.slice(place);
}

const change = (
  { source: { file } }: Entry,
  text: string,
  edit: (source: SetupText) => string,
): SetupChange | undefined => (isJson({ file }) ? setup.change(file, text, edit) : undefined);

/** Front matter cannot hold an empty map, so there the rule asks. */
export function undoOf({ source: { file }, path, isSwitch }: Entry, name: string): SetupChange | undefined {
  const isThere = (source: SetupText): boolean => valueIn(source, path) === (isSwitch || 'allow');
  if (isJson({ file }))
    return setup.change(file, `remove the rule allow ${name}`, (source) =>
      isThere(source) ? setup.remove(source, path) : source.text,
    );
  if (!isMarkdown({ file })) return undefined;
  return setup.change(
    file,
    `${isSwitch ? 'remove the rule allow' : 'ask in place of allow'} ${name}`,
    (source) => {
      if (!isThere(source)) return source.text;
      const lines = source.text.split('\n');
      const at = markdown.open(source).lineOf(path) - 1;
      const line = lines[at] ?? '';
      // Several may share a line.
      if (!/^[^{]*: *["']?(allow|true)["']?\s*(#.*)?\r?$/.test(line)) return source.text;
      if (!isSwitch)
        return lines.with(at, line.replace(/(: *["']?)allow(?=["']?\s*(#|$))/, '$1ask')).join('\n');
      const isLast = keysIn(source, path.slice(0, -1)).length === 1;
      return lines.filter((each, index) => index !== at && !(isLast && /^tools:\s*$/.test(each))).join('\n');
    },
  );
}

export function renameTool(entry: Entry, tool: string): SetupChange | undefined {
  const path = entry.pattern === undefined ? entry.path : entry.path.slice(0, -1);
  return change(entry, `rename ${entry.tool} to ${tool}`, (source) => setup.rename(source, path, tool));
}

export function respell(entry: Entry, meant: readonly string[]): SetupChange | undefined {
  const { pattern = '', decision } = entry;
  const map = entry.path.slice(0, -1);
  const words = meant.map((each) => `"${each}"`).join(' and ');
  return change(entry, `write ${words} for "${pattern}"`, ({ file, text: before }) => {
    if (valueIn({ file, text: before }, entry.path) !== decision) return before;
    const lacking = meant.filter((each) => !keysIn({ file, text: before }, map).includes(each));
    const renamed = meant.includes(pattern) ? undefined : lacking.pop();
    const text = lacking.reduce(
      (text, each) =>
        insert({ file, text }, map, keysIn({ file, text }, map).indexOf(pattern), each, decision),
      before,
    );
    return renamed === undefined ? text : setup.rename({ file, text }, entry.path, renamed);
  });
}

/** Puts a wide rule before one that it hides, where both stand in one map. */
export function moveAhead(wide: Entry, hidden: Entry): SetupChange | undefined {
  const map = wide.path.slice(0, -1);
  const [key, other] = [String(wide.path.at(-1)), String(hidden.path[map.length])];
  if (wide.source !== hidden.source || map.some((step, at) => step !== hidden.path[at])) return undefined;
  return change(wide, `move "${key}" before "${other}"`, (source) => putBefore(source, map, key, other));
}

export function putBefore(source: SetupText, map: KeyPath, key: string, other: string): string {
  const [keys, value] = [keysIn(source, map), valueIn(source, [...map, key])];
  const at = keys.indexOf(other);
  if (at < 0 || keys.indexOf(key) <= at) return source.text;
  return insert({ ...source, text: setup.remove(source, [...map, key]) }, map, at, key, value);
}
