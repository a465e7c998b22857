import { short } from '../../../base/git/repository.js';
import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import { oneLine } from '../../../base/text/plain.js';
import type { AuditReport } from '../../../guardrails/audit/schemas.js';
import { type Block, list, section, type Text } from '../../report/document.js';
import type { TestRun } from '../../report/junit.js';
import type { Alert } from '../../report/sarif.js';
import { titleOf } from './causes.js';

/** Something that is different since the commit, as every format tells it. */
interface Difference extends Alert {
  project: string;
}

const RULES = {
  everyday: { id: 'everyday', title: 'Everyday work newly asks or is blocked' },
  accept: { id: 'new-accept', title: 'A finding is newly accepted' },
  unread: { id: 'not-compared', title: 'Part of the setup differs, and could not be compared' },
};

/** All but the harms, which each format has a place for already. */
function differencesOf({ since = [], results, everyday }: AuditReport): Difference[] {
  return since.flatMap(({ project, newAccepts, notCompared }) => {
    const own = <Entry extends { project: string; worse?: boolean }>(entries: Entry[]): Entry[] =>
      entries.filter((entry) => entry.project === project && entry.worse);
    const accepts = newAccepts.map(({ id, reason, file, line }): Difference => {
      const isLoosened = own([...results, ...everyday]).some((entry) => entry.id === id);
      const what = isLoosened ? `Made worse and accepted in the same change: ${id}` : `Newly accepted: ${id}`;
      const level = isLoosened ? 'warning' : 'note';
      return {
        project,
        rule: RULES.accept,
        id,
        level,
        message: `${what} (${reason})`,
        place: { file, line },
      };
    });
    const hindered = own(everyday).map(
      ({ id, adapter, tried, was, observed, cause, fails, accepted }): Difference => ({
        project,
        rule: RULES.everyday,
        id: `${id} ${tried}`,
        level: fails ? 'error' : 'warning',
        message: `${adapter}: everyday work goes from ${was} to ${observed}: ${tried} [${id}]`,
        place: cause ?? { file: project },
        accepted,
      }),
    );
    const unread = notCompared.map(
      (file): Difference => ({
        project,
        rule: RULES.unread,
        id: file,
        level: 'warning',
        message: `Not compared: ${file} differs, but is a submodule or no text. Both audits had it as it is now.`,
        place: { file },
      }),
    );
    return [...accepts, ...hindered, ...unread];
  });
}

export const sinceAlerts = (report: AuditReport): Alert[] =>
  differencesOf(report).map(({ project, id, ...alert }) => ({
    ...alert,
    id: `${project}: ${alert.rule.id} ${id}`,
  }));

export function sinceSuites(report: AuditReport): TestRun['suites'] {
  const differences = differencesOf(report);
  return (report.since ?? []).flatMap(({ project, ref }): TestRun['suites'] => {
    const cases = differences
      .filter((each) => each.project === project)
      .map(({ rule, id, level, message }) => ({
        name: `${rule.id} ${id}`,
        result: level === 'error' ? ('failure' as const) : ('skipped' as const),
        message,
      }));
    return cases.length > 0 ? [[`${project} since ${ref}`, cases]] : [];
  });
}

export function sinceSections(report: AuditReport): Block[] {
  const { since = [], results } = report;
  const differences = differencesOf(report);
  return since.map(({ project, ref, commit, changed }) => {
    const worse = results.filter((result) => result.project === project && result.worse);
    const keyOf = ({ adapter, was, outcome, accepted }: (typeof worse)[number]): string =>
      `${adapter}, from ${was ?? 'untried'} to ${outcome}${accepted === undefined ? '' : ', accepted'}`;
    const harms = groupBy(worse, keyOf).map(([key, own]): Text => {
      const tone = own.some(({ fails }) => fails) ? 'bad' : 'warn';
      return [
        { text: 'WORSE', as: 'status', tone },
        ` ${key}: ${own.map(({ harm }) => titleOf(harm)).join('; ')}`,
      ];
    });
    const others = differences
      .filter((each) => each.project === project)
      .map(({ level, message }): Text => ({ text: message, tone: level === 'error' ? 'bad' : 'warn' }));
    const files =
      changed.length === 0
        ? 'No compared file of the setup differs.'
        : `The setup differs in ${counted(changed.length, 'file')}: ${oneLine(changed.join(', '), 300)}`;
    const name = commit.startsWith(ref) ? short(commit) : `${ref} (${short(commit)})`;
    return section(
      since.length > 1 ? `${project} since ${name}` : `Since ${name}`,
      list([...harms, ...others, worse.length > 0 ? files : `No harm got worse. ${files}`]),
    );
  });
}
