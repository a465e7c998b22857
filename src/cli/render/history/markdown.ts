import type { HistoryReport } from '../../../history/schemas.js';
import { escaped } from '../adapter/markdown.js';
import { sectionsOf, splitRows, statusOf, summaryOf, titleOf, wordsOf } from './words.js';

const row = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`;

/** The report for an issue or a job summary, in GitHub's Markdown. */
export function renderHistoryMarkdown(report: HistoryReport): string[] {
  const { releases } = report;
  const { rows, steady } = splitRows(report);
  const cell = (status: string): string =>
    status === 'unsupported' ? '**unsupported**' : escaped(wordsOf(status));
  const matrix = [
    '',
    row(['Dimension', ...releases.map(({ version }) => escaped(version))]),
    row(['---', ...releases.map(() => '---')]),
    ...rows.map((name) => row([escaped(name), ...releases.map((release) => cell(statusOf(release, name)))])),
  ];
  return [
    `## ${escaped(titleOf(report))}`,
    '',
    escaped(summaryOf(report)),
    ...(rows.length > 0 ? matrix : []),
    ...steady.flatMap((sentence) => ['', escaped(sentence)]),
    ...sectionsOf(report).flatMap(({ title, lead, entries }) => [
      '',
      `### ${title}`,
      '',
      ...(lead ? [escaped(lead), ''] : []),
      ...entries.map(({ versions, text }) => `- **${escaped(versions)}**: ${escaped(text)}`),
    ]),
  ];
}
