import { isObject } from '../../base/text/json-object.js';
import type { Wire } from './wire/wire.js';

/** Leaves out what is no part of the prompt: a marker moves with each request, and plain text equals one text block. */
function promptOnly(key: string, value: unknown): unknown {
  if (key === 'cache_control') return undefined;
  return key === 'content' && typeof value === 'string' ? [{ type: 'text', text: value }] : value;
}

/** A request's prompt, piece by piece. A provider's cache serves the pieces before the first that has changed. */
export function partsOf({ promptFields }: Wire, body: unknown): { path: string; text: string }[] {
  return promptFields.flatMap((field) =>
    [(isObject(body) && body[field]) || []]
      .flat()
      .map((part, at) => ({ path: `${field}.${at}`, text: JSON.stringify(part, promptOnly) })),
  );
}
