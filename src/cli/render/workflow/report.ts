import { oneLine } from '../../../base/text/plain.js';
import { formatTokens, formatUsd, tokensOf } from '../../../turn/spend.js';
import type { FailedCheck, ListedRun, ShownRun, WorkflowReport } from '../../../workflow/schemas.js';
import { fit, formatDuration, shownPath, table, WIDTH } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { answerHints, approvalsSection, resumeHint, waitingQuestions } from './approvals.js';
import {
  agentsSection,
  caveatSections,
  criteriaSection,
  evidenceSection,
  failedCheckText,
  faultLines,
  joined,
  resultText,
  section,
  statusSpan,
  totalText,
} from './parts.js';

const MAX_BRANCHES = 5;

type Run = WorkflowReport | ShownRun;

/** `asked` says that the person has just been asked on the terminal, so that the texts are not printed twice. */
export function renderRun(report: WorkflowReport, script: string, asked = false): Line[] {
  const { status } = report;
  const next =
    status === 'waiting'
      ? answerHints(report, script, asked)
      : status === 'succeeded'
        ? []
        : resumeHint(report, script);
  return [
    ...(asked ? [] : waitingQuestions(report)),
    ...resultLines(report),
    ...summary(report, []),
    ...next,
  ];
}

export function renderShown(run: ShownRun, script?: string): Line[] {
  const details = [...agentsSection(run.agents), ...evidenceSection(run.evidence)];
  const warnings = section(
    'Warnings',
    run.warnings.map((warning) => [warning]),
  );
  return [
    ...waitingQuestions(run),
    ...resultLines(run),
    ...summary(run, [...details, ...warnings]),
    ...answerHints(run, script),
  ];
}

function resultLines(run: Run): Line[] {
  const result = resultText(run);
  return result === undefined ? [] : [result, ''];
}

/** Indented behind a bar, so that nothing a command prints can pass for a line of the report. */
function failedCheckLines(check: FailedCheck): Line[] {
  const { title, text } = failedCheckText(check);
  return ['', toned('bold', fit(title, WIDTH)), ...text.split('\n').map((line) => `  | ${line}`.trimEnd())];
}

function branchRows({ runId, branches }: Run): Line[][] {
  const rows = branches.map(({ branch }) => [branch]);
  if (rows.length <= MAX_BRANCHES) return rows;
  const rest = `and ${rows.length - MAX_BRANCHES + 1} more: git branch --list 'harn/${runId}/*'`;
  return [...rows.slice(0, MAX_BRANCHES - 1), [rest]];
}

function summary(run: Run, details: Line[]): Line[] {
  const { agentsSpawned, agentsCached, agentsFailed, itemsFailed, proofPath, error } = run;
  const agents = joined(
    `${agentsSpawned} launched`,
    agentsCached > 0 && `${agentsCached} from the journal`,
    agentsFailed > 0 && `${agentsFailed} failed`,
  );
  const rows = [
    ['Run', run.runId],
    ['Agents', agents],
    ['Items', itemsFailed > 0 ? `${itemsFailed} failed, and became null` : ''],
    ['Spend', totalText(run)],
    ['Logs', agentsFailed > 0 && agentsSpawned > 0 ? `harn workflow logs ${run.runId} <agent>` : ''],
    ['Proof', proofPath ? shownPath(proofPath) : ''],
  ];
  return [
    [
      toned('bold', run.name),
      ': ',
      statusSpan(run.status),
      ` ${run.status === 'running' ? 'for' : 'after'} ${formatDuration(run.durationMs)}`,
    ],
    ...table(rows.filter(([, value]) => value).map((row) => ['', ...row])),
    ...details,
    ...approvalsSection(run.approvals),
    ...criteriaSection(run.criteria),
    ...(run.failedChecks ?? []).flatMap(failedCheckLines),
    ...section('Branches', branchRows(run)),
    ...section(
      'Notices',
      run.notices.map(({ adapter, code, message }) => [toned('warn', code), `${adapter}: ${message}`]),
    ),
    ...caveatSections(run),
    ...(error ? ['', ...faultLines(error)] : []),
  ];
}

function approvalsText({ approvals = { waiting: 0, approved: 0, rejected: 0 }, status }: ListedRun): string {
  const { waiting, approved, rejected } = approvals;
  const text = joined(
    approved > 0 && `${approved} approved`,
    rejected > 0 && `${rejected} rejected`,
    waiting > 0 ? `${waiting} to answer` : status === 'waiting' && 'to resume',
  );
  return text && ` (${text})`;
}

export function renderList(runs: ListedRun[]): Line[] {
  if (runs.length === 0) return ['No runs yet. Start one with: harn workflow run <script>'];
  const spend = (run: ListedRun): string =>
    run.costUsd === undefined
      ? run.usage
        ? formatTokens(tokensOf(run))
        : '-'
      : formatUsd(run.costUsd) + (run.costPartial ? '+' : '');
  const footnote = runs.some(({ costPartial }) => costPartial)
    ? ['', toned('dim', '+ means more than this: the cost of some turns is not known.')]
    : [];
  const rows = table([
    ['Run', 'Status', 'Agents', 'Spend', 'Name'].map((title) => toned('bold', title)),
    ...runs.map((run) => [
      run.runId,
      statusSpan(run.status),
      String(run.agents ?? '-'),
      spend(run),
      oneLine(run.name ?? '-', 40) + approvalsText(run),
    ]),
  ]);
  return [...rows, ...footnote];
}
