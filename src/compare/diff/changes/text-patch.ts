import { structuredPatch } from 'diff';

/** The hunks of a unified diff between two texts. */
export function textPatch(from: string, to: string): string {
  const { hunks } = structuredPatch('', '', `${from}\n`, `${to}\n`, '', '', { context: 1 });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join('\n');
}
