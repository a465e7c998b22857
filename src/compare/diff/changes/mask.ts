const NOISE: [RegExp, string][] = [
  // A header that a CLI puts into its prompt holds its version and a checksum.
  [/^x-[\w-]+: .*\n?/gm, ''],
  [/\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, '<id>'],
  [/(?<![0-9a-z])(nonce)?[0-9a-f]{16,}\b/gi, '<id>'],
  [/\b\d{4}-\d\d-\d\d([T ][\d:.]+Z?)?/g, '<date>'],
  [/\b127\.0\.0\.1:\d+/g, '<server>'],
];

/** Hides what differs between two runs of one build. `own` maps texts of this run, such as its folder, to names. */
export function mask(text: string, own: Record<string, string>): string {
  const named = Object.entries(own).reduce(
    (masked, [value, name]) =>
      masked.replaceAll(value, name).replaceAll(value.replace(/[^A-Za-z0-9]/g, '-'), name),
    text,
  );
  return NOISE.reduce((masked, [pattern, name]) => masked.replace(pattern, name), named);
}
