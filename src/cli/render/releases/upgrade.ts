import { relative } from 'node:path';
import type { UpgradeReport } from '../../../compare/upgrade/schemas.js';
import type { Document } from '../../report/document.js';
import { diffDocument } from '../adapter/diff.js';

export const upgradeDocument = (report: UpgradeReport): Document => ({
  summary: { text: conclusionOf(report), tone: report.outcome === 'held' ? 'bad' : 'good' },
  blocks: report.diff ? [{ type: 'section', ...diffDocument(report.diff) }] : [],
});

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
