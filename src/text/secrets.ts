export const REDACTED = '[redacted]';

/** Kept for the whole process, since whatever prints or stores text cannot know where the text has been. */
const secrets = new Set<string>();

/** From now on these values are hidden in all that harn prints or stores, also in the form that JSON gives them. */
export function keepSecret(values: readonly string[]): void {
  for (const value of values) secrets.add(value).add(JSON.stringify(value).slice(1, -1));
}

export function redact(text: string, values: Iterable<string> = secrets): string {
  let clean = text;
  for (const value of values) clean = clean.replaceAll(value, REDACTED);
  return clean;
}

export interface ChunkRedactor {
  /** What can be passed on. An ending that may be the start of a secret is held back. */
  add(chunk: Buffer): Buffer;
  rest(): Buffer;
}

/** Redacts a stream of bytes, which need not be text, wherever its chunks are cut. */
export function createChunkRedactor(): ChunkRedactor {
  const values = [...secrets].map((secret) => Buffer.from(secret).toString('latin1'));
  const longest = Math.max(0, ...values.map(({ length }) => length));
  let held = '';
  return {
    add(chunk) {
      if (longest === 0) return chunk;
      const text = redact(held + chunk.toString('latin1'), values);
      const cut = Math.max(0, text.length - longest + 1);
      held = text.slice(cut);
      return Buffer.from(text.slice(0, cut), 'latin1');
    },
    rest: () => Buffer.from(held, 'latin1'),
  };
}
