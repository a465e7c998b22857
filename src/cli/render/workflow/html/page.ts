import { spelledOut } from '../../../../text/plain.js';
import type { AgentLogs } from '../../../../workflow/logs/schemas.js';
import type { Inspection } from '../../../../workflow/report.js';
import type { ShownApproval, ShownRun } from '../../../../workflow/schemas.js';
import { type Html, html, page } from '../../html.js';
import { caveats, headline, type StatusTable, statusTables } from '../facts.js';
import { agentName, resultText } from '../parts.js';
import { STYLE } from './style.js';
import { statusBadge, timeline } from './timeline.js';

const MAX_FAILURES = 20;

const table = ({ title, head, rows }: StatusTable): Html => html`<h2>${title}</h2>
<table><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr>
${rows.map(([status = '', ...cells]) => html`<tr><td>${statusBadge(status)}</td>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</table>`;

const list = (title: string, items: (Html | string)[]): Html | false =>
  items.length > 0 && html`<h2>${title}</h2><ul>${items.map((item) => html`<li>${item}</li>\n`)}</ul>`;

const shownText = ({ number, label, status, show }: ShownApproval): Html =>
  html`<details${status === 'waiting' && html` open`}><summary>${number}: ${label}</summary>
<pre class="boxed">${spelledOut(show)}</pre></details>\n`;

/** The run as one file, which needs no network and runs no script. */
export function renderRunHtml(run: ShownRun, inspection: Inspection, logs: AgentLogs[]): string[] {
  const facts = [['Status', statusBadge(run.status)] as const, ...headline(run)];
  const failures = run.agents
    .filter(({ error }) => error)
    .map((agent) => html`<a href="#agent-${agent.call}">${agentName(agent)}</a>: ${agent.error?.code}`);
  const more = failures.length > MAX_FAILURES ? [`And ${failures.length - MAX_FAILURES} more.`] : [];
  const result = resultText(run);
  return page(
    run.name,
    STYLE,
    html`<dl class="facts">${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
${run.error && html`<p class="remark ${run.status === 'failed' ? 'bad' : 'warn'}">${run.error.message}</p>`}
${result !== undefined && html`<h2>Result</h2><pre class="boxed">${result}</pre>`}
${statusTables(run).map(table)}
${run.approvals && html`<h2>What each approval showed</h2>${run.approvals.map(shownText)}`}
${list('Failed agents', [...failures.slice(0, MAX_FAILURES), ...more])}
${list('Worth knowing', caveats(run))}
${run.agents.length > 0 && timeline(run, inspection, logs)}`,
  );
}
