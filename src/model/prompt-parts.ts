import { isObject } from '../text/json-object.js';

/** The fields of every wire protocol that make up the prompt, in the order in which providers read them. */
const FIELDS = ['tools', 'system', 'instructions', 'systemInstruction', 'messages', 'input', 'contents'];

/** Leaves out what is no part of the prompt: a marker moves with each request, and plain text equals one text block. */
function promptOnly(key: string, value: unknown): unknown {
  if (key === 'cache_control') return undefined;
  return key === 'content' && typeof value === 'string' ? [{ type: 'text', text: value }] : value;
}

/** A request's prompt, piece by piece. A provider's cache serves the pieces before the first that has changed. */
export function partsOf(body: unknown): { path: string; text: string }[] {
  return FIELDS.flatMap((field) =>
    [(isObject(body) && body[field]) || []]
      .flat()
      .map((part, at) => ({ path: `${field}.${at}`, text: JSON.stringify(part, promptOnly) })),
  );
}
