import type { DiffReport } from '../../../rehearse/schemas.js';
import { plain } from '../../../text/plain.js';
import { conclusionOf, type DiffEntry, type DiffView, sectionsOf, titleOf } from './diff-words.js';
import { escaped } from './markdown.js';

/** The diff for a pull request or a job summary, in GitHub's Markdown. */
export function renderDiffMarkdown(report: DiffReport, view: DiffView = {}): string[] {
  return [
    `## ${escaped(titleOf(report))}`,
    '',
    escaped(conclusionOf(report, view)),
    ...sectionsOf(report, view).flatMap(([title, entries]) => [
      '',
      `### ${title}`,
      '',
      ...entries.flatMap(item),
    ]),
  ];
}

const item = ({ summary, detail, patch }: DiffEntry): string[] => [
  `- ${escaped(summary)}`,
  ...(detail ? [`  - ${escaped(detail)}`] : []),
  ...(patch ? fenced(plain(patch)).map((line) => `  ${line}`) : []),
];

/** A prompt has fences of its own, so this one is longer than any of them. */
function fenced(text: string): string[] {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return [`${fence}diff`, ...text.split('\n'), fence];
}
