export interface LineSplitter {
  /** The lines that this chunk completes. After an overflow, none. */
  add(chunk: Buffer): string[];
  /** The last line, if it had no newline. */
  flush(): string[];
  /** Whether a line passed the limit. */
  overflowed(): boolean;
}

/** Splits on bytes and decodes whole lines, so a character cut between two chunks stays whole. */
export function createLineSplitter(maxLineBytes: number): LineSplitter {
  let parts: Buffer[] = [];
  let held = 0;
  const hold = (part: Buffer): boolean => {
    held += part.length;
    if (held > maxLineBytes) parts = [];
    else if (part.length > 0) parts.push(part);
    return held <= maxLineBytes;
  };
  const take = (): string => {
    const line = (parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts)).toString('utf8');
    parts = [];
    held = 0;
    return line.endsWith('\r') ? line.slice(0, -1) : line;
  };
  return {
    add(chunk) {
      const lines: string[] = [];
      let start = 0;
      for (let end = chunk.indexOf(10); end !== -1; end = chunk.indexOf(10, start)) {
        if (!hold(chunk.subarray(start, end))) return lines;
        lines.push(take());
        start = end + 1;
      }
      hold(chunk.subarray(start));
      return lines;
    },
    flush: () => (parts.length > 0 ? [take()] : []),
    overflowed: () => held > maxLineBytes,
  };
}
