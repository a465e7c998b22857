/** Lines of Markdown that know how to become fewer. */
export interface Part {
  lines: string[];
  /** The fewest bytes that are worth showing. */
  least: number;
  /** At most `room` bytes, for any `room` from `least` up. */
  cut(room: number): string[];
}

/** Room for the sentence that says what was left out. */
const NOTE_BYTES = 100;
export const LEAST_BYTES = 1000;

export const bytesOf = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);

export const leftOut = (count: number, noun: string): string => `Left out for length: ${count} more ${noun}.`;

export const whole = (...lines: string[]): Part => ({ lines, least: bytesOf(lines), cut: () => lines });

export function framed(before: string[], part: Part, after: string[] = []): Part {
  const frame = bytesOf([...before, ...after]);
  return {
    lines: [...before, ...part.lines, ...after],
    least: frame + part.least,
    cut: (room) => [...before, ...part.cut(room - frame), ...after],
  };
}

/** Parts in a row. The long ones share what the short ones leave, so one long part never pushes out the rest. */
export function series(parts: Part[], noun: string, indent = ''): Part {
  const lines = parts.flatMap((part) => part.lines);
  const cut = (room: number): string[] => {
    if (bytesOf(lines) <= room) return lines;
    let spare = room - NOTE_BYTES;
    const kept: { part: Part; wants: number; lines: string[] }[] = [];
    for (const part of parts) {
      if (part.least > spare) break;
      spare -= part.least;
      kept.push({ part, wants: bytesOf(part.lines) - part.least, lines: [] });
    }
    for (const [at, one] of kept.toSorted((a, b) => a.wants - b.wants).entries()) {
      one.lines = one.part.cut(one.part.least + Math.floor(spare / (kept.length - at)));
      spare -= bytesOf(one.lines) - one.part.least;
    }
    const missing = parts.length - kept.length;
    return [
      ...kept.flatMap((one) => one.lines),
      ...(missing > 0 ? ['', indent + leftOut(missing, noun)] : []),
    ];
  };
  const least = Math.max(LEAST_BYTES, (parts[0]?.least ?? 0) + NOTE_BYTES);
  return { lines, least: Math.min(bytesOf(lines), least), cut };
}
