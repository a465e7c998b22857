import wrapAnsi from 'wrap-ansi';
import { short } from '../../../base/git/repository.js';
import { spelledOut } from '../../../base/text/plain.js';
import { redact } from '../../../base/text/secrets.js';
import type { Question } from '../../../workflow/approval/question.js';
import { type RunModel, resumeCommand, workflowCommand } from '../../../workflow/resume/command.js';
import type { AnswerReport, ApprovalSummary, ShownRun } from '../../../workflow/schemas.js';
import { WIDTH } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { timeText } from './log-words.js';
import { joined, section, statusSpan } from './parts.js';

type Run = Pick<ShownRun, 'runId' | 'status' | 'approvals'>;

/** No character is wider than two columns, and measuring each would take seconds for a large diff. */
function rowsOf(line: string, columns: number): string[] {
  if (line.length * (/^[ -~]*$/.test(line) ? 1 : 2) <= columns) return [line];
  return wrapAnsi(line, columns, { hard: true, trim: false }).split('\n');
}

/** Every row of the text is behind a bar, also where a long line breaks, so that none can pass for harn's own. */
export function questionLines({ number, label, show, rev, commit }: Question): Line[] {
  const columns = Math.max(20, (process.stderr.columns || WIDTH) - 2);
  const rows = spelledOut(redact(show))
    .replace(/\n$/, '')
    .split('\n')
    .flatMap((line) =>
      rowsOf(line.replaceAll('\t', '    '), columns).map(
        (row, at): Line => [toned('dim', at === 0 ? '│ ' : '┆ '), row],
      ),
    );
  return [
    toned('bold', `Approval ${number}: ${label}`),
    ...(commit ? [`Commit ${commit}`] : []),
    ...(rev && rev !== commit ? [`  from ${rev}`] : []),
    ...rows,
  ];
}

export const approvalStatus = ({ status, superseded }: ApprovalSummary): string =>
  superseded ? 'superseded' : status;

export function approvalFacts({ status, superseded, commit, by, answeredAt, note }: ApprovalSummary): string {
  return joined(
    commit && `commit ${short(commit)}`,
    answeredAt &&
      [superseded && `was ${status}`, by && `by ${by}`, `on ${timeText(answeredAt)}`]
        .filter(Boolean)
        .join(' '),
    note && `note: ${note}`,
  );
}

export function approvalsSection(approvals: ApprovalSummary[] = []): Line[] {
  const row = (approval: ApprovalSummary): Line[] => {
    const facts = approvalFacts(approval);
    return [
      statusSpan(approvalStatus(approval)),
      `${approval.number}: ${approval.label}${facts && ` (${facts})`}`,
    ];
  };
  return section('Approvals', approvals.map(row));
}

const waitingIn = ({ approvals = [] }: Run): NonNullable<Run['approvals']> =>
  approvals.filter(({ status }) => status === 'waiting');

export const waitingQuestions = (run: Run): Line[] =>
  waitingIn(run).flatMap((approval) => [...questionLines(approval), '']);

export const resumeHint = (run: RunModel & { runId: string }, script?: string): Line[] => [
  'Resume with:',
  `  ${resumeCommand(run, script)}`,
];

/** With the number, which cannot come to mean a question that the reader has not seen. */
function commandsFor(run: RunModel & { runId: string }, waiting: { number: number }[]): Line[] {
  const which = waiting.length === 1 ? waiting[0]?.number : '<number>';
  return [
    'Answer with one of:',
    ...['approve', 'reject'].map(
      (verb) => `  ${workflowCommand(run)} ${verb} ${run.runId} ${which} --resume`,
    ),
  ];
}

export function answerHints(run: Run, script?: string, offerText = false): Line[] {
  const waiting = run.status === 'running' ? [] : waitingIn(run);
  const read = offerText ? ['Read what waits with:', `  harn workflow show ${run.runId}`] : [];
  if (waiting.length > 0) return ['', ...read, ...commandsFor(run, waiting)];
  return run.status === 'waiting' ? ['', ...resumeHint(run, script)] : [];
}

export const renderAnswers = ({ answered }: AnswerReport): Line[] => [
  ...answered.flatMap((approval, at) => [...(at > 0 ? [''] : []), ...questionLines(approval)]),
  ...approvalsSection(answered),
];

export function renderNextStep({ script, waiting, ...run }: AnswerReport): Line[] {
  if (waiting.length === 0) return resumeHint(run, script);
  return [
    'Still waiting:',
    ...waiting.map(({ number, label }) => `  ${number}: ${label}`),
    ...commandsFor(run, waiting),
  ];
}
