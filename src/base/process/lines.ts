export interface LineSplitter {
  /** The lines that this chunk completes. After an overflow, none. */
  add(chunk: Buffer): string[];
  /** The last line, if it had no newline. */
  flush(): string[];
  /** Whether a line passed the limit. */
  overflowed(): boolean;
}

const SMALL_BUFFER = 256 * 1024;

const decode = (line: Buffer): string => line.toString('utf8', 0, line.length - (line.at(-1) === 13 ? 1 : 0));

/** Splits on bytes and decodes whole lines, so a character cut between two chunks stays whole. */
export function createLineSplitter(maxLineBytes: number): LineSplitter {
  // A long line gets room for the longest at once: pages take memory only when they are written to.
  let buffer = Buffer.alloc(0);
  let held = 0;
  const hold = (part: Buffer): boolean => {
    const start = held;
    held += part.length;
    if (held > maxLineBytes) return false;
    if (held > buffer.length) {
      const larger = Buffer.allocUnsafeSlow(held > SMALL_BUFFER ? maxLineBytes : SMALL_BUFFER);
      buffer.copy(larger, 0, 0, start);
      buffer = larger;
    }
    part.copy(buffer, start);
    return true;
  };
  const take = (): string => {
    const line = decode(buffer.subarray(0, held));
    if (buffer.length > SMALL_BUFFER) buffer = Buffer.alloc(0);
    held = 0;
    return line;
  };
  return {
    add(chunk) {
      const lines: string[] = [];
      let start = 0;
      for (let end = chunk.indexOf(10); end !== -1; end = chunk.indexOf(10, start)) {
        const part = chunk.subarray(start, end);
        // Most lines come whole, and need no buffer.
        if (held === 0 && part.length <= maxLineBytes) lines.push(decode(part));
        else if (hold(part)) lines.push(take());
        else return lines;
        start = end + 1;
      }
      hold(chunk.subarray(start));
      return lines;
    },
    flush: () => (held > 0 && held <= maxLineBytes ? [take()] : []),
    overflowed: () => held > maxLineBytes,
  };
}
