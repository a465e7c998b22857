export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --dim: #59636e; --line: #d5dae0;
  --good: #17692f; --good-fill: #dff5e4; --warn: #7a5200; --warn-fill: #fdf0c4; --bad: #b3171f; --bad-fill: #ffdedb; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161c; --text: #e4e9ef; --dim: #9aa4b0; --line: #343c46;
    --good: #77d98d; --good-fill: #15301d; --warn: #ecc35b; --warn-fill: #3a2e0d; --bad: #ffa49c; --bad-fill: #531a1c; }
}
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 1.5rem; line-height: 1.25; margin: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 0.5rem; }
.dim { color: var(--dim); }
h3, h4 { font-size: 0.95rem; margin: 1.25rem 0 0.25rem; }
h1, h3, td, dd, li, p { overflow-wrap: anywhere; }
.good { --tone: var(--good); --fill: var(--good-fill); }
.warn { --tone: var(--warn); --fill: var(--warn-fill); }
.bad { --tone: var(--bad); --fill: var(--bad-fill); }
.status { padding: 0.1rem 0.5rem; border-radius: 1rem; color: var(--tone); background: var(--fill);
  font-size: 0.85rem; font-weight: 600; white-space: nowrap; }
span.good, span.warn, span.bad { color: var(--tone); }
.bold { font-weight: bold; }
table { width: 100%; border-collapse: collapse; }
th { color: var(--dim); font-size: 0.85rem; font-weight: 400; text-align: left; }
th, td { padding: 0.35rem 0.75rem 0.35rem 0; border-bottom: 1px solid var(--line); vertical-align: top; }
pre { margin: 0; max-height: 26rem; overflow-y: auto; font: 0.85rem/1.5 ui-monospace, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere; }
.boxed { padding: 0.75rem; border: 1px solid var(--line); border-radius: 0.4rem; }
li > p { margin: 0.25rem 0; }
li > .boxed { margin-bottom: 1rem; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); }
dt, dd { margin: 0; padding: 0.4rem 0; border-top: 1px solid var(--line); }
dt { padding-right: 1.5rem; font-weight: bold; }
.matrix { overflow-x: auto; }
.matrix table { width: auto; border-collapse: separate; border-spacing: 0; font-size: 0.875rem; }
.matrix th { padding: 0; border: 0; color: inherit; white-space: nowrap; vertical-align: bottom; }
.matrix tr > :first-child { position: sticky; left: 0; padding-right: 0.75rem; background: var(--page); }
.matrix tbody > tr > * { vertical-align: middle; }
.matrix th + th { text-align: center; }
.matrix th span { writing-mode: vertical-rl; rotate: 180deg; padding-top: 0.4rem; }
.matrix td { min-width: 1.4rem; padding: 1px 0.3rem; border: 1px solid var(--page); text-align: center; font-weight: bold;
  color: var(--tone, var(--dim)); background: var(--fill); }
@media (max-width: 40rem) {
  dl { display: block; }
  dd { border: 0; padding-top: 0; }
  .matrix tr > :first-child { max-width: 9rem; overflow: hidden; text-overflow: ellipsis; }
}
`;
