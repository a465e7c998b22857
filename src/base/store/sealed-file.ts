import { printParseErrorCode, visit } from 'jsonc-parser';
import { isObject } from '../text/json-object.js';
import { MAX_NESTING } from '../text/jsonc.js';

/**
 * Parses the text of a sealed file or entry, and throws a `SyntaxError` for anything but one JSON object.
 * A repeated key is refused: `JSON.parse` would drop the first value, so the seal would not cover what a reader sees.
 */
export function parseSealed(text: string): Record<string, unknown> {
  const open: Set<string>[] = [];
  const enter = (): void => {
    if (open.push(new Set()) > MAX_NESTING) throw new SyntaxError(`nested deeper than ${MAX_NESTING} levels`);
  };
  const leave = (): void => void open.pop();
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(key) {
      if (open.at(-1)?.has(key)) throw new SyntaxError(`the key "${key}" is repeated`);
      open.at(-1)?.add(key);
    },
    onError(code) {
      throw new SyntaxError(`not valid JSON (${printParseErrorCode(code)})`);
    },
  });
  const value: unknown = JSON.parse(text);
  if (!isObject(value)) throw new SyntaxError('not an object');
  return value;
}
