import type { HistoryRelease, HistoryReport } from '../../../history/schemas.js';
import { type Html, html, page } from '../html.js';
import {
  LEGEND,
  markOf,
  type Section,
  sectionsOf,
  splitRows,
  statusOf,
  summaryOf,
  titleOf,
  wordsOf,
} from './words.js';

const STYLE = `
.scroll { overflow-x: auto; }
table { border-collapse: separate; border-spacing: 0; font-size: 0.875rem; }
th { font-weight: normal; text-align: left; white-space: nowrap; }
tr > :first-child { position: sticky; left: 0; padding-right: 0.75rem; background: var(--page); vertical-align: bottom; }
th span { writing-mode: vertical-rl; rotate: 180deg; padding-top: 0.4rem; }
thead th + th { text-align: center; vertical-align: bottom; }
td { min-width: 1.9rem; border: 1px solid var(--page); text-align: center; font-weight: bold; color: var(--dim); }
.supported { color: var(--good); background: var(--good-fill); }
.partial { color: var(--warn); background: var(--warn-fill); }
.unsupported { color: var(--bad); background: var(--bad-fill); }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); margin: 0; }
dt, dd { margin: 0; padding: 0.4rem 0; border-top: 1px solid var(--line); }
dt { padding-right: 1.5rem; font-weight: bold; }
@media (max-width: 40rem) {
  dl { display: block; }
  dd { border: 0; padding-top: 0; }
  tr > :first-child { max-width: 9rem; overflow: hidden; text-overflow: ellipsis; }
}
`;

export function renderHistoryHtml(report: HistoryReport): string[] {
  const { releases, dimensions, harnVersion } = report;
  const { rows } = splitRows(report);
  // The rows in which something happened come first.
  const names = [...new Set([...rows, ...dimensions.map(({ name }) => name)])];
  const head = ({ version, publishedAt = '' }: HistoryRelease): Html =>
    html`<th scope="col" title="${publishedAt.slice(0, 10)}"><span>${version}</span></th>`;
  const row = (name: string): Html =>
    html`<tr><th scope="row" title="${name}">${name}</th>${releases.map((release) => cell(release, name))}</tr>\n`;
  return page(
    titleOf(report),
    STYLE,
    html`<p>${summaryOf(report)}</p>
<div class="scroll" role="region" aria-label="Dimension against release" tabindex="0">
<table>
<thead><tr><th scope="col">Dimension</th>${releases.map(head)}</tr></thead>
<tbody>
${names.map(row)}</tbody>
</table>
</div>
<p class="dim">${LEGEND}. Rehearsed by harn ${harnVersion} against a scripted model.</p>
${sectionsOf(report).map(section)}`,
  );
}

function cell(release: HistoryRelease, name: string): Html {
  const status = statusOf(release, name);
  const note = release.problem ?? release.cells[name]?.note;
  const title = `${name} in ${release.version}: ${wordsOf(status)}. ${note ?? ''}`.trim();
  return html`<td class="${status}" title="${title}">${markOf(status)}</td>`;
}

const section = ({ title, lead, entries }: Section): Html => html`<h2>${title}</h2>
${lead && html`<p class="dim">${lead}</p>`}
<dl>
${entries.map(({ versions, text }) => html`<dt>${versions}</dt><dd>${text}</dd>\n`)}</dl>
`;
