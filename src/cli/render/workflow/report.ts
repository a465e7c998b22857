import { relative } from 'node:path';
import { oneLine, toJson } from '../../../text/plain.js';
import { formatTokens, formatUsd, tokensOf } from '../../../turn/spend.js';
import type { ListedRun, ShownRun, WorkflowReport } from '../../../workflow/schemas.js';
import { formatDuration, table } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import {
  agentsSection,
  caveatSections,
  criteriaSection,
  evidenceSection,
  faultLines,
  joined,
  section,
  spendText,
  statusSpan,
} from './parts.js';

type Run = WorkflowReport | ShownRun;

export function renderRun(report: WorkflowReport, script: string): Line[] {
  const quoted = /^[\w./-]+$/.test(script) ? script : `'${script.replaceAll("'", "'\\''")}'`;
  const resume = ['Resume with:', `  harn workflow run ${quoted} --resume ${report.runId}`];
  return [...resultLines(report), ...summary(report, []), ...(report.status === 'succeeded' ? [] : resume)];
}

export function renderShown(run: ShownRun): Line[] {
  const details = [...agentsSection(run.agents), ...evidenceSection(run.evidence)];
  const warnings = section(
    'Warnings',
    run.warnings.map((warning) => [warning]),
  );
  return [...resultLines(run), ...summary(run, [...details, ...warnings])];
}

function resultLines({ result }: Run): Line[] {
  if (result === undefined) return [];
  return [typeof result === 'string' ? result.trimEnd() : toJson(result, 2), ''];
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
    ['Spend', spendText(run)],
    ['Proof', proofPath ? nearPath(proofPath) : ''],
  ];
  return [
    [toned('bold', run.name), ': ', statusSpan(run.status), ` after ${formatDuration(run.durationMs)}`],
    ...table(rows.filter(([, value]) => value).map((row) => ['', ...row])),
    ...details,
    ...criteriaSection(run.criteria),
    ...section(
      'Branches',
      run.branches.map(({ branch }) => [branch]),
    ),
    ...section(
      'Notices',
      run.notices.map(({ adapter, code, message }) => [toned('warn', code), `${adapter}: ${message}`]),
    ),
    ...caveatSections(run),
    ...(error ? ['', ...faultLines(error)] : []),
  ];
}

function nearPath(path: string): string {
  const near = relative(process.cwd(), path);
  return near.length < path.length ? near : path;
}

export function renderList(runs: ListedRun[]): Line[] {
  if (runs.length === 0) return ['No runs yet. Start one with: harn workflow run <script>'];
  const spend = (run: ListedRun): string =>
    run.costUsd === undefined ? (run.usage ? formatTokens(tokensOf(run)) : '-') : formatUsd(run.costUsd);
  return table([
    ['Run', 'Status', 'Agents', 'Spend', 'Name'].map((title) => toned('bold', title)),
    ...runs.map((run) => [
      run.runId,
      statusSpan(run.status),
      String(run.agents ?? '-'),
      spend(run),
      oneLine(run.name ?? '-', 40),
    ]),
  ]);
}
