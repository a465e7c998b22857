import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { HarnError } from '../errors/harn-error.js';

export const MAX_NESTING = 64;
const TOO_DEEP = `nested deeper than ${MAX_NESTING} levels`;

export const treeOf = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

export interface JsoncDocument {
  /** `undefined` for a file that holds nothing but comments. */
  value: unknown;
  /** The line of the value at `path`, or of the nearest one around it. */
  lineOf(path: readonly PropertyKey[]): number;
}

export const lineAt = (text: string, offset: number): number =>
  text.slice(0, offset).split(/\r\n?|\n/).length;

/** The node at a path. Of a repeated key the last counts, as in `JSON.parse`. */
export function nodeAt(node: Node | undefined, [key, ...rest]: readonly PropertyKey[]): Node | undefined {
  if (!node || key === undefined) return node;
  const { type, children = [] } = node;
  if (type === 'array') return typeof key === 'number' ? nodeAt(children[key], rest) : undefined;
  return nodeAt(
    children.findLast((member) => member.children?.[0]?.value === String(key))?.children?.[1],
    rest,
  );
}

/** Reads as much as it can of JSON with comments and trailing commas, and gives the first fault. */
export function openJsonc(text: string): JsoncDocument & { fault?: { line: number; message: string } } {
  const tooDeep = offsetPastNestingLimit(text);
  if (tooDeep !== undefined)
    return { value: undefined, lineOf: () => 1, fault: { line: lineAt(text, tooDeep), message: TOO_DEEP } };
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [fault] = errors.slice(0, 1).map(({ error, offset }) => ({
    line: lineAt(text, offset),
    message: `not valid JSON (${printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase()})`,
  }));
  let tree: Node | undefined;
  const lineOf = (path: readonly PropertyKey[]): number => {
    tree ??= treeOf(text);
    const node = nodeAt(tree, path);
    if (node) return lineAt(text, node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  return { value, lineOf, fault };
}

/** Parses JSON with comments and trailing commas. A fault is thrown under `code`, with file and line. */
export function parseJsonc(text: string, name: string, code: string): JsoncDocument {
  refuseDeepNesting(text, name);
  const { fault, lineOf } = openJsonc(text);
  if (fault) {
    throw new HarnError(code, `${name}:${fault.line}: ${fault.message}.`, {
      hint: 'Fix that line. Comments and trailing commas are fine; keys and strings need double quotes.',
    });
  }
  const tree = treeOf(text);
  const repeated = tree && repeatedKey(tree);
  if (repeated) {
    const message = `${name}:${lineAt(text, repeated.offset)}: the key "${repeated.value}" is repeated.`;
    throw new HarnError(code, message, { hint: 'Merge the two: otherwise the first would be dropped.' });
  }
  // The clone gives the parser's prototype-less objects their prototype back.
  return { value: tree && structuredClone(getNodeValue(tree)), lineOf };
}

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const repeated = key && seen.has(key.value) ? key : repeatedKey(child);
    if (repeated) return repeated;
    seen.add(key?.value);
  }
  return undefined;
}

/** It serves for TOML's brackets too. */
export function refuseDeepNesting(text: string, name: string): void {
  const offset = offsetPastNestingLimit(text);
  if (offset !== undefined) throw new HarnError('limit', `${name}:${lineAt(text, offset)}: ${TOO_DEEP}.`);
}

/** The parser recurses, so depth is measured on the token stream first. */
function offsetPastNestingLimit(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '{' || first === '[') depth += 1;
    if (first === '}' || first === ']') depth = Math.max(0, depth - 1);
    if (depth > MAX_NESTING) return scanner.getTokenOffset();
  }
  return undefined;
}
