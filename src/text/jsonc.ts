import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { HarnError } from '../errors/harn-error.js';

export const MAX_NESTING = 64;

export interface JsoncDocument {
  /** `undefined` for a file that holds nothing but comments. */
  value: unknown;
  /** The line of the value at `path`, or of the nearest one around it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Parses JSON with comments and trailing commas. A fault is thrown under `code`, with file and line. */
export function parseJsonc(text: string, name: string, code: string): JsoncDocument {
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const tooDeep = offsetPastNestingLimit(text);
  if (tooDeep !== undefined) {
    throw new HarnError('limit', `${name}:${lineAt(tooDeep)}: nested deeper than ${MAX_NESTING} levels.`);
  }

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [fault] = errors;
  if (fault) {
    const cause = printParseErrorCode(fault.error).replace(/\B[A-Z]/g, ' $&');
    throw new HarnError(code, `${name}:${lineAt(fault.offset)}: not valid JSON (${cause.toLowerCase()}).`, {
      hint: 'Fix that line. Comments and trailing commas are fine; keys and strings need double quotes.',
    });
  }

  const repeated = tree && repeatedKey(tree);
  if (repeated) {
    throw new HarnError(
      code,
      `${name}:${lineAt(repeated.offset)}: the key "${repeated.value}" is repeated.`,
      {
        hint: 'Merge the two: otherwise the first would be dropped.',
      },
    );
  }

  const lineOf = (path: readonly PropertyKey[]): number => {
    const segments = path.map((segment) => (typeof segment === 'number' ? segment : String(segment)));
    const node = tree && findNodeAtLocation(tree, segments);
    if (node) return lineAt(node.offset);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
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
