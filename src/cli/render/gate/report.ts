import { short } from '../../../base/git/repository.js';
import { labelOf } from '../../../gate/run/run-check.js';
import type { GateCheck, GateReport, PushReport } from '../../../gate/schemas.js';
import { formatDuration, shownPath, table, wrap } from '../../output/layout.js';
import { type Line, type Span, toned } from '../../output/lines.js';

const TAIL_LINES = 20;

export function renderGate(report: GateReport): Line[] {
  const { checks, notRun, promotion } = report;
  const rows = checks.map((check) => [
    '',
    outcomeOf(check),
    labelOf(check),
    toned('dim', formatDuration(check.durationMs)),
    check.command,
  ]);
  const tails = checks.flatMap((check) => {
    const lines = outputLines(check.outputTail ?? '').slice(-TAIL_LINES);
    return lines.length > 0 ? ['', toned('bold', `${labelOf(check)} ended with:`), ...lines] : [];
  });
  const status =
    promotion?.from === promotion?.to ? `was already ${promotion?.to}` : `is now ${promotion?.to}`;
  return [
    ...renderSubject(report),
    ...(rows.length > 0 ? ['', ...table(rows)] : []),
    ...(notRun.length > 0 ? wrap(`Not required, so not run: ${notRun.join(', ')}`, '  ') : []),
    ...tails,
    ...renderVerdict(report),
    ...(promotion ? wrap(`${report.tasks[0]?.path} ${status}.`) : []),
    `Trace: ${shownPath(report.tracePath)}`,
  ];
}

export function renderPush({ branches }: PushReport): Line[] {
  return branches.flatMap((report, index) => [
    ...(index > 0 ? [''] : []),
    toned('bold', `Gate for ${report.branch}`),
    ...renderGate(report),
  ]);
}

export function renderSubject(subject: Pick<GateReport, 'revision' | 'base' | 'table' | 'tasks'>): Line[] {
  return [
    ...wrap(
      `Commit ${short(subject.revision)}, by the commands in ${subject.table.path} at ${short(subject.base)}`,
    ),
    ...subject.tasks.map(({ path }) => `Task ${path}`),
  ];
}

export function renderVerdict(verdict: Pick<GateReport, 'passed' | 'blockers' | 'selfAttested'>): Line[] {
  const list = (title: Span, entries: string[]): Line[] =>
    entries.length > 0 ? ['', title, ...entries.flatMap((entry) => wrap(entry, '  - ', '    '))] : [];
  const blockers = verdict.blockers.map(({ code, message, file, line }) => {
    const place = file ? ` at ${file}${line ? `:${line}` : ''}` : '';
    return `${code}${place}: ${message}`;
  });
  return [
    ...list(toned('bold', 'Self-attested, and not checked:'), verdict.selfAttested),
    ...(verdict.passed ? ['', toned('good', 'Passed.')] : list(toned('bad', 'Blocked:'), blockers)),
  ];
}

export function outcomeOf({ exitCode, endedBy }: GateCheck): Span {
  if (exitCode === 0) return toned('good', 'ok');
  return toned('bad', endedBy?.replaceAll('_', ' ') ?? `exit ${exitCode}`);
}

/** Set off by a bar, so that a command's output cannot pass for harn's own. Of a redrawn line, the last state. */
export function outputLines(output: string): Line[] {
  const lines = output.trim() === '' ? [] : output.trimEnd().split(/\r?\n/);
  return lines.map((line) => [toned('dim', '  | '), line.slice(line.lastIndexOf('\r') + 1)]);
}
