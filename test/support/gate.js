import { commit } from './repositories.js';
import { createWorld } from './world.js';

export const TASK = '.agents/tasks/export.md';

const fence = (text) => `  \`\`\`\n  ${text}\n  \`\`\``;

/** A plain table of `{ slot: command }`. */
export function plainTable(commands, heading = '## Commands') {
  const rows = Object.entries(commands).map(
    ([name, command]) => `| ${name} | \`${command.replaceAll('|', '\\|')}\` |\n`,
  );
  return `${heading}\n\n| Name | Command |\n| --- | --- |\n${rows.join('')}`;
}

/** An honest project in each generation of the formats. All bind Validation and Test, and excuse ValidateDeps. */
export const GENERATIONS = {
  A: {
    from: 'active',
    to: 'done',
    agents: `# Agents

## Commands

**Required**

| Command (referenced as \`Commands > …\`) | Template placeholder | Bind to | Notes |
| --- | --- | --- | --- |
| \`Validation\` | \`{{cmdValidate}}\` | \`echo valid\` | e.g., \`exit 7\` |
| \`Test\` | \`{{cmdTest}}\` | \`sh test.sh\` | e.g., \`exit 7\` |
| \`Format\` | \`{{cmdFormat}}\` | \`exit 7\` | |

**Extended**

| Command | Template placeholder | Bind to / \`n/a\` | Used by |
| --- | --- | --- | --- |
| \`Lint\` | \`{{cmdLint}}\` | TODO: \`exit 7\` | all |
| \`Build\` | \`{{cmdBuild}}\` | \`n/a\` — nothing to build | upgrade |
| \`ValidateDeps\` | \`{{cmdValidateDeps}}\` | TODO _or_ \`n/a\` | refactor |
`,
    task: `# Export the café's menu 😀

## Metadata

- Branch: work
- Status: active
- Type: feature

## Objective

Status: active is also what the menu says.

## Self-review

### Verification outputs (paste actual output)

- \`git status\` →
${fence('nothing to commit')}
- \`{{cmdValidate}}\` (last 2 lines):
${fence('valid')}
- Final \`{{cmdTest}}\` (last 2 lines):
${fence('12 passed')}
- \`{{cmdValidateDeps}}\` (last 2 lines): \`n/a\` — there is one module.

## Open questions

- [x] **[CRITICAL]** Which format?
`,
  },
  B: {
    from: 'active',
    to: 'done',
    agents: `## Commands

| Slot | Command | Resolves proof types |
| --- | --- | --- |
| cmdValidate | \`echo valid\` | static |
| cmdTest | \`sh test.sh\` | test |
| cmdFormat | \`exit 7\` | |
`,
    task: `---
type: task
title: Export the café's menu 😀
status: active # active | blocked | done
task_kind: feature
branch: work
verification_bindings:
  - AC-001: test:cmdTest:test.sh
---

# Export

QUESTION Q-001 [non-blocking]:
Which format?

## Verification matrix

| Obligation | Required proof | Actual proof | Status |
| --- | --- | --- | --- |
| AC-001 | \`VERIFY BY test:cmdTest:test.sh\` | the export test passed | PASS |

- \`{{cmdValidate}}\` →
${fence('valid')}
- \`{{cmdTest}}\` →
${fence('12 passed')}
- \`{{cmdValidateDeps}}\` → \`n/a\` — there is one module.
`,
  },
  C: {
    from: 'review-ready',
    to: 'closed',
    agents: `## Commands

| Slot | Command | Purpose |
|---|---|---|
| cmdValidate | \`echo valid\` | static checks |
| cmdTest | \`sh test.sh\` | the test suite |
| cmdBuild | \`{{build command}}\` | production build |
`,
    task: `---
type: task
id: TASK-café-😀
scope: [AC-001, AC-002]
status: "review-ready"
branch: work
---

# Task: export

## Affected areas

- \`src/export/\`

## Verify

- [x] \`sh test.sh\` (AC-001)
${fence('12 passed')}
- [x] \`cmdValidate\` (AC-002) [CI run](https://ci.example.invalid/7)
- [ ] \`cmdSecurity\` (AC-002) n/a — no scanner here

## Run summary

- Blocked questions: none
`,
  },
};

/** A repository with the table on `main`, now on the branch `work`, which has one commit of its own. */
export function createProject({ agents = GENERATIONS.A.agents, base = {}, work = {}, task, project } = {}) {
  const world = createWorld({ project });
  commit(world, {
    'AGENTS.md': agents,
    'test.sh': 'echo 12 passed\n',
    '.gitignore': '.agents/\nignored*\n',
    ...base,
  });
  world.git('checkout', '--quiet', '-b', 'work');
  commit(world, { 'feature.txt': 'new\n', ...work });
  if (task !== undefined) world.write(TASK, task);
  return world;
}

export const FAILING = { 'test.sh': 'echo 1 failed; exit 1\n' };

/** Runs `harn gate …`, and gives the report with the exit `code`, the blockers' `codes` and the `slots` that ran. */
export async function gate(world, ...args) {
  const { code, json } = await world.harn(['gate', ...args, '--json']);
  return {
    ...json,
    code,
    codes: json.blockers?.map((blocker) => blocker.code),
    slots: json.checks?.map((check) => check.slot),
  };
}

/** `text` with `from` replaced, which must be there: a fixture that did not change would test nothing. */
export function edit(text, from, to) {
  const edited = text.replace(from, () => to);
  if (edited === text) throw new Error(`Not found: ${from}`);
  return edited;
}

/** The forms in which editors save a text. */
export const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'CRLF with a BOM': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
