import { replaceSecrets } from './secret-shapes.js';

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

/** Longest first, since one may hold another. */
let unreported: string[] = [];

/** Hides values in what harn prints, but not in what it reads from a CLI, where a password may also be a tool's name. */
export function keepOutOfReports(values: readonly string[]): void {
  const forms = values.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  const added = forms.filter(({ length }) => length >= 5);
  unreported = [...new Set([...unreported, ...added])].sort((a, b) => b.length - a.length);
}

export const redactKnown = (text: string): string => redact(redact(text), unreported);

/** For quotes from settings and programs: hides the known secrets, and also whatever looks like one. */
export const hideSecrets = (text: string): string => replaceSecrets(redactKnown(text), () => REDACTED);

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
