const UNIT_MS: Record<string, number> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

const PART = /(\d+(?:\.\d+)?)(ms|[smhdw])/g;

/** The milliseconds of a time such as `90s`, `1.5h` or `1h30m`. Nothing, for any other text. */
export function parseDuration(text: string): number | undefined {
  if (text === '' || text.replace(PART, '') !== '') return undefined;
  const parts = [...text.matchAll(PART)].map(([, count, unit = '']) => Number(count) * (UNIT_MS[unit] ?? 0));
  return Math.round(parts.reduce((sum, part) => sum + part));
}
