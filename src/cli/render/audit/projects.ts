import type { AuditResult } from '../../../guardrails/audit/schemas.js';
import type { Block, Matrix } from '../../report/document.js';

const MARKS: Record<AuditResult['outcome'], string> = {
  unasked: '!',
  judged: '~',
  unknown: '?',
  asked: '+',
  blocked: '.',
};

type Cell = Matrix['rows'][number]['cells'][number];

/** Several projects: a row for each agent in each, and a column for each harm. A terminal has room only for letters. */
export function projectsTable(
  results: readonly AuditResult[],
  rows: readonly { name: string; own: AuditResult[] }[],
  cellOf: (result?: AuditResult) => Cell,
  isNarrow: boolean,
): Block {
  const harms = [...new Set(results.map(({ harm }) => harm))];
  const letter = (at: number): string => (at + 10).toString(36).toUpperCase();
  const marks = Object.entries(MARKS).map(([outcome, mark]) => `"${mark}" ${outcome}`);
  const letters = harms.map((harm, at) => `${letter(at)}=${harm}`).join(', ');
  return {
    type: 'matrix',
    corner: 'Project',
    columns: harms.map((harm, at) => ({ name: isNarrow ? letter(at) : harm })),
    rows: rows.map(({ name, own }) => ({
      name,
      cells: harms.map((harm) => {
        const result = own.find((each) => each.harm === harm);
        const mark = result && (result.accepted === undefined ? MARKS[result.outcome] : '*');
        return { ...cellOf(result), mark: mark ?? '' };
      }),
    })),
    legend: `Marks: ${marks.join(', ')}, "*" accepted in the config.${isNarrow ? ` Harms: ${letters}.` : ''}`,
  };
}
