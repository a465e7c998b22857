import type { ShownRun } from '../../../workflow/schemas.js';
import { formatDuration } from '../../output/layout.js';
import { approvalFacts, approvalStatus } from './approvals.js';
import { timeText } from './log-words.js';
import { basisOf, evidenceFacts, joined, totalText } from './parts.js';

/** A titled table whose first column is a status. All of it is plain text, for a format to escape. */
export interface StatusTable {
  title: string;
  head: string[];
  rows: string[][];
}

const STATUSES = ['succeeded', 'failed', 'interrupted', 'running', 'waiting'] as const;

/** What the Markdown and the HTML of a run both open with. */
export function headline(run: ShownRun): [name: string, value: string][] {
  const agents = STATUSES.map((status) => {
    const { length } = run.agents.filter((agent) => agent.status === status);
    return length > 0 && `${length} ${status}`;
  });
  return [
    ['Run', run.runId],
    ['Started', timeText(run.startedAt)],
    ['Agents', joined(...agents) || 'none'],
    ['Agent time', formatDuration(run.agents.reduce((sum, { durationMs }) => sum + durationMs, 0))],
    ['Spend', totalText(run) || 'none reported'],
  ];
}

export function statusTables({ approvals = [], criteria, evidence }: ShownRun): StatusTable[] {
  const tables = [
    {
      title: 'Approvals',
      head: ['Status', 'Approval', 'Facts'],
      rows: approvals.map((one) => [approvalStatus(one), `${one.number}: ${one.label}`, approvalFacts(one)]),
    },
    {
      title: 'Criteria',
      head: ['Status', 'Criterion', 'Basis'],
      rows: criteria.map(({ status, id, statement, sources }) => [
        status,
        `${id}: ${statement}`,
        basisOf(sources),
      ]),
    },
    {
      title: 'Evidence',
      head: ['Status', 'Check', 'Basis'],
      rows: evidence.map((one) => [one.status, one.label, joined(basisOf([one.source]), evidenceFacts(one))]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

/** All that a reader should know before trusting the run. */
export function caveats(run: ShownRun): string[] {
  return [
    ...(run.scriptedModel ? ['Answers in this run came from harn mock, not from a real model.'] : []),
    ...(run.itemsFailed > 0 ? [`Items that failed, and became null: ${run.itemsFailed}.`] : []),
    ...run.notices.map(({ adapter, code, message }) => `${adapter}: ${message} (${code})`),
    ...run.warnings.filter((warning) => !run.notices.some(({ message }) => warning.includes(message))),
    ...run.contradictions.map(
      ({ adapter, dimension, declared, note }) => `${adapter} declares ${dimension} ${declared}, but ${note}`,
    ),
    ...run.unknowns.map(({ message }) => message),
  ];
}
