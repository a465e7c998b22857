import type { Registry } from '../../../registry/registry.js';
import { oneLine } from '../../../text/plain.js';
import { counts, type Report, remarksOn } from './bench.js';
import { BASES_LEGEND, groupedRows } from './matrix.js';

/**
 * Text that stays text. Besides markup, GitHub makes links of addresses, mentions and issue numbers, and emoji of
 * `:words:`. Only a code span stops all of those, so such words go into one.
 */
export function escaped(text: string): string {
  const words = oneLine(text, 2000).split(' ');
  const escapeWord = (word: string, index: number): string => {
    if (/:\/\/|www\.|@\w|#\d|\bGH-\d|:(?!\d\d:)\w+:/i.test(word)) return codeSpan(word);
    const safe = word.replace(/[\\`*_[\]<>&|~#!$]/g, '\\$&');
    // At the start of a list item, these would open a block of their own.
    return index === 0 ? safe.replace(/^[-+=]|(?<=^\d+)[.)]$/, '\\$&') : safe;
  };
  return words.map(escapeWord).join(' ');
}

/** A row of a table. There a bar ends its cell even inside a code span. */
export const tableRow = (cells: string[]): string =>
  `| ${cells.map((cell) => escaped(cell).replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`;

export function codeSpan(word: string): string {
  const fence = '`'.repeat(Math.max(0, ...(word.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${word} ${fence}` : `${fence}${word}${fence}`;
}

/** The report for a pull request or a job summary, in GitHub's Markdown. */
export function renderMarkdown(report: Report, registry: Registry, passed: boolean): string[] {
  const { adapters, results, mode } = report;
  const cell = (id: string, name: string): string => {
    const row = results.find(({ adapter, dimension }) => adapter === id && dimension === name);
    if (!row) return '';
    return `${row.verdict === 'drift' ? '**drift**' : escaped(row.verdict)} (${row.basis})`;
  };
  const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    `## harn ${mode === 'rehearsal' ? 'rehearsal' : 'bench'}: ${passed ? 'passed' : 'failed'}`,
    '',
    `Verdicts: ${escaped(counts(report.summary))}. Bases: ${counts(report.basisSummary)}.`,
    ...remarksOn(report, registry).flatMap(({ title, entries }) =>
      entries.length === 0 ? [] : ['', `### ${title}`, '', ...entries.map((entry) => `- ${escaped(entry)}`)],
    ),
    '',
    '### Every claim',
    '',
    row(['Dimension', ...adapters]),
    row(['---', ...adapters.map(() => '---')]),
    ...groupedRows(report).flatMap(({ title, names }) => [
      row([`**${title}**`, ...adapters.map(() => '')]),
      ...names.map((name) => row([name, ...adapters.map((id) => cell(id, name))])),
    ]),
    '',
    BASES_LEGEND,
  ];
}
