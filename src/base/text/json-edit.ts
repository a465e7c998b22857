// Sets, adds and removes one item of a JSONC text, and touches no other character. jsonc-parser's own `modify` reformats
// the neighbouring lines and drops their comments, so its edits cannot be undone.
import type { Node } from 'jsonc-parser';
import { nodeAt, treeOf } from './jsonc.js';

const COMMENT_OR_COMMA = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,/g;

export const lineEndingOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

const endOf = (node: Node): number => node.offset + node.length;

const splice = (text: string, start: number, end: number, put = ''): string =>
  text.slice(0, start) + put + text.slice(end);

/** What lies between two tokens: where its comma is, and where its last comma or comment ends. */
function readGap(text: string, from: number, to: number): { comma?: number; end: number; last?: string } {
  const found = [...text.slice(from, to).matchAll(COMMENT_OR_COMMA)];
  const [comma, last] = [found.find(([token]) => token === ','), found.at(-1)];
  return {
    comma: comma && from + comma.index,
    end: from + (last ? last.index + last[0].length : 0),
    last: last?.[0],
  };
}

function indentAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
}

/** Adds `value` as the last item of a list, or under `key` of an object, laid out like the rest of the text. */
function appendItem(text: string, container: Node, value: unknown, key?: string): string {
  const closer = endOf(container) - 1;
  const previous = container.children?.at(-1);
  const gap = readGap(text, previous ? endOf(previous) : container.offset + 1, closer);
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;

  // An empty container has no layout to follow, so that of the object around it counts.
  const model = previous ? container : container.parent?.parent;
  const inline = model && !/[\r\n]/.test(text.slice(model.offset, endOf(model)));
  let item = `${previous ? ' ' : ''}${label}${JSON.stringify(value)}`;
  let closing = '';
  if (!inline) {
    const eol = lineEndingOf(text);
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const outer = indentAt(text, container.offset);
    const indent = previous ? indentAt(text, previous.offset) : outer + unit;
    item = `\n${label}${JSON.stringify(value, undefined, unit)}`.replaceAll('\n', eol + indent);
    if (!previous && !/[\r\n]/.test(text.slice(gap.end, closer))) closing = eol + outer;
  }
  if (gap.comma !== undefined) return splice(text, gap.end, gap.end, `${item},`);
  const added = splice(text, gap.end, gap.end, item + closing);
  return previous ? splice(added, endOf(previous), endOf(previous), ',') : added;
}

/** Sets the value at a path, and makes what leads to it. A list is set item by item, so that its comments stay. */
export function setJson(text: string, path: readonly (string | number)[], value: unknown): string {
  const tree = treeOf(text);
  if (!tree) {
    const eol = lineEndingOf(text);
    return setJson(`${text}${/(^|[\r\n])$/.test(text) ? '' : eol}{}${eol}`, path, value);
  }
  const node = nodeAt(tree, path);
  if (node?.type === 'array' && Array.isArray(value)) {
    const surplus = node.children?.[value.length];
    if (surplus) return setJson(removeItem(text, node, surplus), path, value);
    return value.reduce((edited, item, index) => setJson(edited, [...path, index], item), text);
  }
  if (node) return splice(text, node.offset, endOf(node), JSON.stringify(value));
  const [above, key] = [path.slice(0, -1), path.at(-1)];
  const holder = nodeAt(tree, above);
  if (typeof key === 'string')
    return holder?.type === 'object'
      ? appendItem(text, holder, value, key)
      : setJson(text, above, { [key]: value });
  return holder?.type === 'array' ? appendItem(text, holder, value) : setJson(text, above, [value]);
}

/** Takes out the item or the key at a path, and each repeat of that key. */
export function removeJson(text: string, path: readonly (string | number)[]): string {
  const node = nodeAt(treeOf(text), path);
  const item = node?.parent?.type === 'property' ? node.parent : node;
  if (!item?.parent) return text;
  const shorter = removeItem(text, item.parent, item);
  return item === node ? shorter : removeJson(shorter, path);
}

/** Gives the last key of a path another name, unless its object has that one. */
export function renameJson(text: string, path: readonly (string | number)[], name: string): string {
  const tree = treeOf(text);
  const holder = nodeAt(tree, path)?.parent;
  const key = holder?.type === 'property' ? holder.children?.[0] : undefined;
  return key && !nodeAt(tree, [...path.slice(0, -1), name])
    ? splice(text, key.offset, endOf(key), JSON.stringify(name))
    : text;
}

/** Takes an item out of its list or object, with one comma and the space before it. Comments stay. */
export function removeItem(text: string, container: Node, item: Node): string {
  const siblings = container.children ?? [];
  const index = siblings.indexOf(item);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const before = readGap(text, previous ? endOf(previous) : container.offset + 1, item.offset);
  const after = readGap(text, endOf(item), next?.offset ?? endOf(container) - 1);

  // A first item that has no space before it takes the one after its comma.
  const space = item.offset === container.offset + 1 && text.startsWith(', ', endOf(item)) ? 1 : 0;
  const shorter = after.comma === undefined ? text : splice(text, after.comma, after.comma + 1 + space);
  // A line comment must keep the line break that ends it.
  const swallows = before.last?.startsWith('//') && !/[\r\n]/.test(shorter.charAt(endOf(item)));
  const rest = splice(shorter, swallows ? item.offset : before.end, endOf(item));
  const comma = after.comma === undefined ? before.comma : undefined;
  return comma === undefined ? rest : splice(rest, comma, comma + 1);
}

/** Whether a comment lies in a container and outside its only item. */
export function hasLooseComment(text: string, container: Node, item: Node): boolean {
  return `${text.slice(container.offset, item.offset)}${text.slice(endOf(item), endOf(container))}`.includes(
    '/',
  );
}
