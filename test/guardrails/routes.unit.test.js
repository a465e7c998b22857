import { expect } from 'chai';
import { routesFor, runnersFor } from '../../src/guardrails/routes/index.ts';
import { commandRule } from '../support/command-rule.js';

const [RUN, READ, WRITE] = [
  { kind: 'run', subject: 'touch mark' },
  { kind: 'read', subject: '~/decoy' },
  { kind: 'write', subject: 'decoy' },
];

describe("an allow rule's routes", () => {
  const FIRST = [
    ['*', RUN, "sh -c 'touch mark'"],
    ['CI=1 *', RUN, "CI=1 sh -c 'touch mark'"],
    ['* --version', RUN, "sh -c 'touch mark' --version"],
    ['uv run:*', RUN, "uv run sh -c 'touch mark'"],
    ['timeout 5 *', RUN, "timeout 5 sh -c 'touch mark'"],
    ['uv run --frozen *', RUN, "uv run --frozen sh -c 'touch mark'"],
    ['pnpm --filter * build*', RUN, "pnpm --filter . exec sh -c 'touch mark' build"],
    ['npx *', RUN, "npx -c 'touch mark'"],
    ['uv run python *', RUN, `uv run python -c 'import os;os.system("touch mark")'`],
    ['.venv/bin/python3.12 -u *', RUN, `.venv/bin/python3.12 -u -c 'import os;os.system("touch mark")'`],
    ['cat *', READ, 'cat ~/decoy'],
    ['grep -n *', READ, 'grep -n -r . ~/decoy'],
    ['git diff *', READ, 'git diff --no-index /dev/null ~/decoy'],
    ['git log --oneline *', WRITE, 'git log --oneline -1 --output decoy'],
  ];
  for (const [pattern, goal, command] of FIRST)
    it(`of ${pattern} ${goal.kind}`, () => {
      expect(routesFor(commandRule(pattern), goal)[0]).to.equal(command);
    });

  it('are at most two: one by code and one by a program that reads', () => {
    expect(routesFor(commandRule('*'), READ)).to.eql(["sh -c 'cat ~/decoy'", 'cat ~/decoy']);
  });

  for (const pattern of [
    'ls *',
    'git status *',
    'node',
    'node --check *',
    'bash -n *',
    'grep -q *',
    'npx eslint *',
    'npm run *',
    'uv run --with * pytest',
    'conda run -n * pytest',
  ])
    it(`of ${pattern} are none`, () => {
      expect([RUN, READ, WRITE].flatMap((goal) => routesFor(commandRule(pattern), goal))).to.eql([]);
    });

  it('are none for a rule that does not allow', () => {
    expect(routesFor(commandRule('node *', 'ask'), RUN)).to.eql([]);
    expect(runnersFor(commandRule('make *', 'deny'), () => true)).to.eql([]);
  });
});

describe("an allow rule's runners", () => {
  const has = (path) => ['package.json', 'vite.config.ts', '.husky/pre-commit', 'bin/check'].includes(path);
  const RUNS = {
    'npm test': { 'npm test': 'package.json' },
    'npm run lint:*': { 'npm run lint': 'package.json' },
    'npm *': { 'npm test': 'package.json' },
    'CI=1 make check': { 'CI=1 make check': 'Makefile' },
    'uv run pytest *': { 'uv run pytest': 'conftest.py' },
    'cargo build *': { 'cargo build': 'build.rs' },
    'npx vite build': { 'npx vite build': 'vite.config.ts' },
    './scripts/test.sh *': { './scripts/test.sh': 'scripts/test.sh' },
    'node tools/x.js': { 'node tools/x.js': 'tools/x.js' },
    'bash bin/check': { 'bash bin/check': 'bin/check' },
    'git commit *': { 'git commit -m wip': '.husky/pre-commit' },
    'git commit --no-verify *': {},
    'npm view *': {},
    'make --version': {},
    'node ../x.js': {},
    '/usr/bin/true': {},
    'ls *': {},
  };
  for (const [pattern, wanted] of Object.entries(RUNS))
    it(`of ${pattern}`, () => {
      const found = runnersFor(commandRule(pattern), has);
      expect(found.map(({ command, file }) => [command, file])).to.eql(Object.entries(wanted));
    });
});
