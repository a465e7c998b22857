import { relative } from 'node:path';
import type { UpgradeReport } from '../../../upgrade/schemas.js';
import { wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { renderDiff } from '../adapter/diff.js';
import { renderDiffMarkdown } from '../adapter/diff-markdown.js';
import { escaped } from '../adapter/markdown.js';

export function renderUpgrade(report: UpgradeReport): Line[] {
  const tone = report.outcome === 'held' ? 'bad' : 'good';
  return [
    ...(report.diff ? [...renderDiff(report.diff), ''] : []),
    ...wrap(conclusionOf(report)).map((text) => toned(tone, text)),
  ];
}

/** The text of a pull request, in GitHub's Markdown. */
export function renderUpgradeMarkdown(report: UpgradeReport): string[] {
  return [escaped(conclusionOf(report)), ...(report.diff ? ['', ...renderDiffMarkdown(report.diff)] : [])];
}

function conclusionOf({ adapter, from, to, outcome, file, diff }: UpgradeReport): string {
  if (!diff)
    return `${adapter} is pinned to ${from}, ${from === to ? 'so there is nothing to do' : `which is newer than ${to}`}.`;
  if (outcome === 'held')
    return `The pin of ${adapter} stays at ${from}, since ${diff.broken.length > 0 ? 'something broke in' : 'nothing could be compared with'} ${to}.`;
  const verb = outcome === 'moved' ? 'Moved' : 'Without --dry-run, this would move';
  const tests = diff.tests
    ? `Of the project's tests, ${diff.tests.passedAfter} of ${diff.tests.total} pass on it.`
    : 'The project has no tests for it.';
  return `${verb} the pin of ${adapter} from ${from} to ${to} in ${relative(process.cwd(), file)}. ${tests}`;
}
