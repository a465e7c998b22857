import { oneLine, plain, spelledOut } from '../../../text/plain.js';
import type { ShownRun } from '../../../workflow/schemas.js';
import { formatDuration } from '../../output/layout.js';
import { codeSpan, escaped, tableRow } from '../adapter/markdown.js';
import { caveats, headline, statusTables } from './facts.js';
import { joined, resultText, spendText } from './parts.js';

// GitHub refuses a comment of more than 65,536 characters, so each part has a share of them.
const PART_LENGTH = 6000;
/** The table of agents takes what the other parts leave of this. */
const WHOLE_LENGTH = 62_000;
const OPEN_ROWS = 10;
const MARKS: Record<string, string> = { succeeded: '✅', satisfied: '✅', passed: '✅', approved: '✅' };
const BAD = new Set(['failed', 'unsatisfied', 'rejected']);

const marked = (status: string): string => `${MARKS[status] ?? (BAD.has(status) ? '❌' : '⚠️')} ${status}`;

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];

/** As many of the lines as fit, and how many do not. */
function within(length: number, lines: string[]): string[] {
  let used = 0;
  const kept = lines.filter((line) => {
    used += line.length + 1;
    return used <= length;
  });
  return kept.length === lines.length ? lines : [...kept, '', `And ${lines.length - kept.length} more.`];
}

const list = (items: string[]): string[] =>
  within(
    PART_LENGTH,
    items.map((item) => `- ${item}`),
  );

function table(head: string[], rows: string[][], length = PART_LENGTH): string[] {
  const lines = rows.map(([status = '', ...cells]) => tableRow([marked(status), ...cells]));
  return [tableRow(head), `|${' --- |'.repeat(head.length)}`, ...within(length, lines)];
}

/** A fence longer than any run of backticks in the text, which therefore cannot close it. */
function codeBlock(given: string, length = PART_LENGTH): string[] {
  const whole = plain(given);
  const text = whole.slice(0, length).toWellFormed();
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const cut = whole.length > length ? ['', `And ${whole.length - length} more characters.`] : [];
  return [`${fence}text`, text, fence, ...cut];
}

const folded = (summary: string, count: number, lines: string[]): string[] =>
  count > OPEN_ROWS
    ? ['<details>', `<summary>${count} ${summary}</summary>`, '', ...lines, '', '</details>']
    : lines;

// Not "#3", which GitHub would link to an issue.
const nameOf = ({ call, label }: ShownRun['agents'][number]): string =>
  label ? `${call}: ${label}` : `${call}`;

function agentsTable({ agents }: ShownRun, length: number): string[] {
  const rows = agents.map((agent) => [
    agent.status,
    nameOf(agent),
    joined(agent.adapter, agent.model ?? agent.reportedModel),
    joined(
      agent.durationMs > 0 && formatDuration(agent.durationMs),
      agent.attempts > 1 && `${agent.attempts} attempts`,
    ),
    spendText(agent),
  ]);
  const lines = table(['Status', 'Agent', 'Adapter', 'Time', 'Spend'], rows, length);
  return rows.length > 0 ? folded('agents', rows.length, lines) : [];
}

function waitingBlocks({ runId, approvals = [] }: ShownRun): string[] {
  const waiting = approvals.filter(({ status }) => status === 'waiting');
  const shown = waiting.slice(0, OPEN_ROWS);
  const blocks = shown.flatMap(({ number, label, show }) => [
    `#### ${escaped(`${number}: ${label}`)}`,
    '',
    ...codeBlock(spelledOut(show), Math.floor(PART_LENGTH / shown.length)),
    '',
  ]);
  return waiting.length > 0
    ? [...blocks, `To read all of it: ${codeSpan(`harn workflow show ${runId}`)}`]
    : [];
}

/** The run for a pull request or a job summary, in GitHub's Markdown. It holds no prompt and no log. */
export function renderRunMarkdown(run: ShownRun): string[] {
  const failures = run.agents.flatMap((agent) =>
    agent.error
      ? escaped(oneLine(`Agent ${nameOf(agent)}: ${agent.error.code}: ${agent.error.message}`))
      : [],
  );
  const branches = list(run.branches.map(({ branch }) => codeSpan(oneLine(branch))));
  const result = resultText(run);
  const before = [
    `## ${escaped(oneLine(run.name))}: ${marked(run.status)}`,
    '',
    ...headline(run).map(([name, value]) => `- **${name}:** ${escaped(value)}`),
    ...section('Why it stopped', run.error ? [escaped(run.error.message)] : []),
    ...section('Result', result === undefined ? [] : codeBlock(result)),
    ...statusTables(run).flatMap(({ title, head, rows }) => section(title, table(head, rows))),
    ...section('To be approved', waitingBlocks(run)),
    ...section('Failed agents', folded('failures', failures.length, list(failures))),
    ...section('Worth knowing', list(caveats(run).map(escaped))),
  ];
  const after = section('Branches', folded('branches', run.branches.length, branches));
  const left = WHOLE_LENGTH - [...before, ...after].join('\n').length;
  return [...before, ...section('Agents', agentsTable(run, left)), ...after];
}
