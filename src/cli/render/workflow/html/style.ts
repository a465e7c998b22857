export const STYLE = `
.remark { margin: 0.5rem 0; padding: 0.5rem 0.75rem; border-left: 3px solid var(--tone); background: var(--fill); }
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
