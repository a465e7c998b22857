export const STYLE = `
h1, td, dd, li, p { overflow-wrap: anywhere; }
h3 { font-size: 0.95rem; margin: 1.25rem 0 0.25rem; overflow-wrap: anywhere; }
.facts { display: flex; flex-wrap: wrap; gap: 0.75rem 2.5rem; margin: 1.25rem 0; }
.facts dt { color: var(--dim); font-size: 0.85rem; }
.facts dd { margin: 0; font-weight: 600; }
.good { --tone: var(--good); --fill: var(--good-fill); }
.warn { --tone: var(--warn); --fill: var(--warn-fill); }
.bad { --tone: var(--bad); --fill: var(--bad-fill); }
.status { padding: 0.1rem 0.5rem; border-radius: 1rem; color: var(--tone); background: var(--fill);
  font-size: 0.85rem; font-weight: 600; white-space: nowrap; }
.remark { margin: 0.5rem 0; padding: 0.5rem 0.75rem; border-left: 3px solid var(--tone); background: var(--fill); }
table { width: 100%; border-collapse: collapse; }
th { color: var(--dim); font-size: 0.85rem; font-weight: 400; text-align: left; }
th, td { padding: 0.35rem 0.75rem 0.35rem 0; border-bottom: 1px solid var(--line); vertical-align: top; }
th:first-child { width: 6.5rem; }
pre { margin: 0; max-height: 26rem; overflow-y: auto; font: 0.85rem/1.5 ui-monospace, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere; }
.boxed { padding: 0.75rem; border: 1px solid var(--line); border-radius: 0.4rem; }
.row { display: grid; grid-template-columns: 17rem 6rem 1fr 5.5rem 11rem; gap: 0.15rem 0.75rem; align-items: center;
  padding: 0.3rem 0; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
.row > :nth-child(n + 4) { text-align: right; }
.row .status { justify-self: start; font-size: 0.75rem; }
.axis { position: sticky; top: 0; z-index: 1; background: var(--page); color: var(--dim); border-bottom: 1px solid var(--line); }
.scale { display: flex; justify-content: space-between; }
details { border-bottom: 1px solid var(--line); }
summary:hover { background: color-mix(in srgb, var(--line) 30%, transparent); }
.name { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
summary .name::before { content: '▸ '; color: var(--dim); }
[open] > summary .name::before { content: '▾ '; }
.track { position: relative; height: 0.75rem; background: color-mix(in srgb, var(--line) 35%, transparent); }
.track i { position: absolute; top: 0; bottom: 0; min-width: 2px; background: var(--tone); }
.track .resume { top: -0.5rem; bottom: -0.5rem; min-width: 1px; background: var(--dim); }
.log { scroll-margin-top: 8rem; padding: 0 0 1rem 1rem; font-size: 0.9rem; }
.log > p { margin: 0.5rem 0; }
.entry { display: grid; grid-template-columns: 2.75rem 4.75rem minmax(0, 1fr); padding: 0.15rem 0; font-size: 0.85rem; }
.entry b { color: var(--tone, inherit); }
@media (max-width: 52rem) {
  .row { grid-template-columns: minmax(0, 1fr) 6rem; }
  .row .status { justify-self: end; }
  .row > :nth-child(3) { grid-column: 1 / -1; }
  .row > :nth-child(4) { grid-area: 3 / 1; text-align: left; }
  .row > :nth-child(5) { grid-area: 3 / 1 / auto / -1; }
  .axis > :not(.scale) { display: none; }
  .log { padding-left: 0; }
  .entry { grid-template-columns: 2.75rem 1fr; }
  .entry pre { grid-column: 1 / -1; }
}
`;
