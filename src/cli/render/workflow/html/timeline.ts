import type { AgentLogs, AttemptLog } from '../../../../workflow/logs/schemas.js';
import { type Inspection, msBetween } from '../../../../workflow/report.js';
import type { ShownRun } from '../../../../workflow/schemas.js';
import { formatDuration } from '../../../output/layout.js';
import { type Block, section } from '../../../report/document.js';
import { type Html, html } from '../../../report/markup.js';
import { elapsed, LOG_REMARKS, tell, timeText } from '../log-words.js';
import { agentName, joined, shortName, spendText, toneOf } from '../parts.js';
import { STYLE } from './style.js';

type Agent = ShownRun['agents'][number];

/** The time in which the run was going. A night of waiting for a resume would shrink every bar to nothing. */
interface Axis {
  legs: { from: string; to: string }[];
  totalMs: number;
}

const statusBadge = (status: string): Html => html`<span class="status ${toneOf(status)}">${status}</span>`;

function axisOf({ state, until }: Inspection): Axis {
  const legs = state.legs.map(({ start, end, lastAt }, at) => ({
    from: start.at,
    to: end?.at ?? (at === state.legs.length - 1 ? until : lastAt),
  }));
  return { legs, totalMs: legs.reduce((sum, { from, to }) => sum + msBetween(from, to), 0) };
}

function percentAt({ legs, totalMs }: Axis, at: string): number {
  const passed = legs.reduce((sum, { from, to }) => sum + msBetween(from, at < to ? at : to), 0);
  return (100 * passed) / Math.max(1, totalMs);
}

function track(axis: Axis, { status }: Agent, attempts: AttemptLog[]): Html {
  const bars = attempts.map(({ attempt, startedAt, endedAt }) => {
    const end = endedAt ?? axis.legs.findLast(({ from }) => from <= startedAt)?.to ?? startedAt;
    const [left, right] = [percentAt(axis, startedAt), percentAt(axis, end)];
    const tone = attempt === attempts.length ? toneOf(status) : endedAt ? 'bad' : 'warn';
    const title = `Attempt ${attempt}: ${formatDuration(msBetween(startedAt, end))}`;
    return html`<i class="${tone}" style="left:${left.toFixed(2)}%;width:${(right - left).toFixed(2)}%" title="${title}"></i>`;
  });
  const resumes = axis.legs
    .slice(1)
    .map(({ from }) => html`<i class="resume" style="left:${percentAt(axis, from).toFixed(2)}%"></i>`);
  return html`<span class="track">${bars}${resumes}</span>`;
}

function attemptLog({ attempt, startedAt, log, entries }: AttemptLog, command: string): Html {
  const remark = entries ? LOG_REMARKS[log] : `This log is left out, to keep the page small. See: ${command}`;
  const rows = entries?.map((entry) => {
    const { tag, tone, text } = tell(entry);
    return html`<div class="entry"><span class="dim">${elapsed(startedAt, entry.at)}</span><b class="${tone}">${tag}</b><pre>${text}</pre></div>\n`;
  });
  return html`<p class="dim">Attempt ${attempt}, ${timeText(startedAt)}</p>
${remark && html`<p class="remark warn">${remark}</p>`}${rows}`;
}

/** The id is on the log, since a browser opens the row when a link leads into it. */
function agentRow(axis: Axis, agent: Agent, attempts: AttemptLog[], runId: string): Html {
  const { call, status, adapter, model, reportedModel, effort, branch, durationMs, error } = agent;
  const facts = joined(
    adapter,
    model ?? reportedModel,
    effort && `effort ${effort}`,
    branch && `branch ${branch}`,
  );
  return html`<details><summary class="row">
<span class="name" title="${agentName(agent)}">${shortName(agent, 32)}</span>${statusBadge(status)}${track(axis, agent, attempts)}
<span>${durationMs > 0 && formatDuration(durationMs)}</span><span>${spendText(agent)}</span></summary>
<div class="log" id="agent-${call}"><p>${agentName(agent)}: ${facts}</p>
${error && html`<p class="remark bad">${error.code}: ${error.message}</p>`}
${attempts.map((attempt) => attemptLog(attempt, `harn workflow logs ${runId} ${call}`))}</div></details>\n`;
}

/** A row for each agent, with a bar for each attempt. A row opens to the agent's logs. */
export function timeline(run: ShownRun, inspection: Inspection, logs: AgentLogs[]): Block {
  const axis = axisOf(inspection);
  const attemptsOf = new Map(logs.map(({ call, attempts }) => [call, attempts]));
  const rows = run.agents.map((agent, at) => {
    const staged = agent.stage !== undefined && agent.stage !== run.agents[at - 1]?.stage;
    return html`${staged && html`<h3>${agent.stage}</h3>`}${agentRow(axis, agent, attemptsOf.get(agent.call) ?? [], run.runId)}`;
  });
  const resumed = axis.legs.length > 1 && ' An upright line is a resume; the wait before it is not drawn.';
  const drawing = html`<p class="dim">Each bar is one attempt. Open a row to read its log.${resumed}</p>
<section><div class="row axis"><span>Agent</span><span>Status</span>
<span class="scale"><span>0</span><span>${formatDuration(axis.totalMs)}</span></span><span>Time</span><span>Spend</span></div>
${rows}</section>`;
  return section(
    'Timeline',
    ...(rows.length > 0 ? [{ type: 'figure', style: STYLE, html: drawing } as const] : []),
  );
}
