import { oneLine, spelledOut } from '../../../base/text/plain.js';
import type { ShownRun } from '../../../workflow/schemas.js';
import { formatDuration } from '../../output/layout.js';
import {
  type Block,
  type Document,
  type Inline,
  list,
  paragraph,
  section,
  type Text,
} from '../../report/document.js';
import { approvalFacts, approvalStatus } from './approvals.js';
import { timeText } from './log-words.js';
import {
  basisOf,
  evidenceFacts,
  failedCheckText,
  joined,
  resultText,
  spendText,
  toneOf,
  totalText,
} from './parts.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const COMMENT_BYTES = 62_000;
const STATUSES = ['succeeded', 'failed', 'interrupted', 'running', 'waiting'] as const;

const badge = (text: string): Inline => ({ text, tone: toneOf(text), as: 'status' });

const code = (text: string): Block => ({ type: 'code', language: 'text', text });

// Not "#3", which GitHub would link to an issue.
const nameOf = ({ call, label }: ShownRun['agents'][number]): string =>
  label ? `${call}: ${label}` : `${call}`;

/** The run for a pull request, with no prompt and no log. A page has a `timeline` with both, for its table of agents. */
export function runDocument(run: ShownRun, timeline?: Block): Document {
  const result = resultText(run);
  const failures = run.agents.flatMap((agent): Text[] =>
    agent.error
      ? [
          [
            { text: `Agent ${nameOf(agent)}`, link: `agent-${agent.call}` },
            oneLine(`: ${agent.error.code}: ${agent.error.message}`),
          ],
        ]
      : [],
  );
  const branches = run.branches.map(({ branch }): Inline => ({ text: branch, as: 'code' }));
  return {
    title: [`${oneLine(run.name)}: `, badge(run.status)],
    maxBytes: COMMENT_BYTES,
    blocks: [
      { type: 'facts', rows: headline(run) },
      section('Why it stopped', paragraph(run.error?.message ?? '')),
      section('Result', ...(result === undefined ? [] : [code(result)])),
      ...statusTables(run),
      ...(run.failedChecks ?? []).map(failedCheckText).map(({ title, text }) => section(title, code(text))),
      approvalTexts(run, timeline !== undefined),
      section('Failed agents', list(failures, 'failures')),
      section('Worth knowing', list(caveats(run))),
      timeline ?? agentsTable(run),
      section('Branches', list(branches, 'branches')),
    ],
  };
}

function approvalTexts({ runId, approvals = [] }: ShownRun, all: boolean): Block {
  const texts = approvals
    .filter(({ status }) => all || status === 'waiting')
    .map(({ number, label, show }) => section(`${number}: ${label}`, code(spelledOut(show))));
  if (all || texts.length === 0) return section('What each approval showed', ...texts);
  const command: Inline = { text: `harn workflow show ${runId}`, as: 'code' };
  return section('To be approved', paragraph(['To read all of it: ', command]), ...texts);
}

function agentsTable({ agents }: ShownRun): Block {
  const rows = agents.map((agent) => [
    badge(agent.status),
    nameOf(agent),
    joined(agent.adapter, agent.model ?? agent.reportedModel),
    joined(
      agent.durationMs > 0 && formatDuration(agent.durationMs),
      agent.attempts > 1 && `${agent.attempts} attempts`,
    ),
    spendText(agent),
  ]);
  const head = ['Status', 'Agent', 'Adapter', 'Time', 'Spend'];
  return section('Agents', { type: 'table', head, rows, noun: 'agents' });
}

function headline(run: ShownRun): [name: string, value: string][] {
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

function statusTables({ approvals = [], criteria, evidence }: ShownRun): Block[] {
  const table = (title: string, head: string[], rows: string[][]): Block =>
    section(title, {
      type: 'table',
      head: ['Status', ...head],
      rows: rows.map(([status = '', ...cells]) => [badge(status), ...cells]),
    });
  return [
    table(
      'Approvals',
      ['Approval', 'Facts'],
      approvals.map((one) => [approvalStatus(one), `${one.number}: ${one.label}`, approvalFacts(one)]),
    ),
    table(
      'Criteria',
      ['Criterion', 'Basis'],
      criteria.map(({ status, id, statement, sources }) => [status, `${id}: ${statement}`, basisOf(sources)]),
    ),
    table(
      'Evidence',
      ['Check', 'Basis'],
      evidence.map((one) => [one.status, one.label, joined(basisOf([one.source]), evidenceFacts(one))]),
    ),
  ];
}

/** All that a reader should know before trusting the run. */
function caveats(run: ShownRun): string[] {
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
