export interface Tail {
  add(chunk: Buffer): void;
  /** Decoded at the end, so a character split between chunks stays whole. */
  text(): string;
  /** Whether earlier output was dropped. */
  truncated(): boolean;
}

/** Keeps the last `maxBytes` of a stream. */
export function createTail(maxBytes: number): Tail {
  let chunks: Buffer[] = [];
  let held = 0;
  let total = 0;
  const last = (): Buffer => Buffer.concat(chunks).subarray(Math.max(0, held - maxBytes));
  return {
    add(chunk) {
      chunks.push(chunk);
      held += chunk.length;
      total += chunk.length;
      if (held <= 2 * maxBytes) return;
      chunks = [last()];
      held = maxBytes;
    },
    text() {
      const text = last().toString('utf8');
      return total > maxBytes ? text.replace(/^\ufffd+/, '') : text;
    },
    truncated: () => total > maxBytes,
  };
}
