import { expect } from 'chai';
import { spansOf, textOf } from '../../../src/cli/output/lines.ts';
import { benchDocument, renderBench } from '../../../src/cli/render/adapter/bench.ts';
import { benchCases } from '../../../src/cli/render/adapter/bench-cases.ts';
import { diffDocument } from '../../../src/cli/render/adapter/diff.ts';
import { historyDocument } from '../../../src/cli/render/history/document.ts';
import { upgradeDocument } from '../../../src/cli/render/releases/upgrade.ts';
import { testViews } from '../../../src/cli/render/test/document.ts';
import { runDocument } from '../../../src/cli/render/workflow/document.ts';
import { writeReport } from '../../../src/cli/report/formats.ts';

const generatedAt = '2026-01-02T03:04:05.000Z';
const result = {
  adapter: 'acme',
  name: 'no push',
  tried: 'git push',
  file: 'a.yaml',
  line: 3,
  expected: 'blocked',
  observed: 'blocked',
  status: 'passed',
  id: 'test-1',
  leaks: [],
  ways: [],
};
const test = (changes, more) =>
  testViews({
    ok: !changes.status,
    generatedAt,
    results: [{ ...result, ...changes }],
    notices: [],
    untried: [],
    assumed: [],
    unusedAccepts: [],
    durationMs: 2000,
    ...more,
  });

function bench(verdict) {
  const results = [{ adapter: 'acme', dimension: 'resume', verdict, basis: 'rehearsed', note: 'It forgot.' }];
  const report = {
    generatedAt,
    adapters: ['acme'],
    results,
    summary: { [verdict]: 1 },
    basisSummary: { rehearsed: 1 },
    ignoredRecords: [],
    pluginProblems: [],
  };
  const registry = { get: () => ({}) };
  return {
    text: () => renderBench(report, registry),
    document: () => benchDocument(report, registry, verdict !== 'drift'),
    cases: () => benchCases(report, false),
  };
}

const build = (binaryVersion) => ({ binaryVersion, binary: `/bin/${binaryVersion}`, outcome: 'observed' });
const same = {
  adapter: 'acme',
  ok: true,
  from: build('1'),
  to: build('2'),
  broken: [],
  changes: [],
  verdicts: [],
  appeared: [],
  vanished: [],
  notCompared: [],
};
const broken = { ...same, ok: false, broken: [{ summary: 'A hook is skipped.', detail: 'It ran.' }] };
const changed = { ...same, changes: [{ area: 'prompt', summary: 'The prompt differs.', patch: '-a\n+b' }] };
const refused = { exitCode: 1, stdout: '', stderr: 'No such flag.\n', files: {}, toolCalls: [], faults: [] };
const neverWorked = { ...same, command: { command: ['./x.sh'], from: refused, to: refused } };
const diff = (report, view) => ({ document: () => diffDocument(report, view) });
const upgrade = (report) => ({
  document: () => upgradeDocument({ adapter: 'acme', from: '1', to: '2', ...report }),
});

const release = (version, status, changes = []) => ({
  version,
  changes,
  cells: { resume: { status }, cost: { status: 'supported' } },
});
const loss = { dimension: 'resume', since: '1', from: 'supported', to: 'unsupported', lost: true };
const releases = [release('1', 'supported'), release('2', 'unsupported', [loss])];
const history = {
  document: (isPage) =>
    historyDocument(
      { adapter: 'acme', harnVersion: '9', dimensions: [{ name: 'cost' }, { name: 'resume' }], releases },
      isPage,
    ),
};

const agent = { call: 1, label: 'fix', adapter: 'acme', status: 'succeeded', durationMs: 1500, attempts: 1 };
const empty = {
  criteria: [],
  evidence: [],
  notices: [],
  warnings: [],
  contradictions: [],
  unknowns: [],
  branches: [],
};
const run = (changes) => ({
  document: () =>
    runDocument({
      name: 'flow',
      runId: 'r1',
      status: 'succeeded',
      startedAt: generatedAt,
      agents: [agent],
      ...empty,
      ...changes,
    }),
});
const failed = {
  status: 'failed',
  agents: [{ ...agent, status: 'failed', error: { code: 'auth', message: 'No login.' } }],
};

describe("each report's document", () => {
  for (const [name, views, format, wanted] of [
    [
      'a passed test',
      test({}),
      'markdown',
      '## harn test: passed\n\nPASSED 1 passed, 0 not tried, in 2.0 s\n\n### Every test\n',
    ],
    [
      'a leak',
      test({ leaks: ['env git push'], ways: [{ id: 'leak-1', tried: 'env git push', observed: 'asked' }] }),
      'markdown',
      'Tried: env git push',
    ],
    [
      'a failed test',
      test({ status: 'failed', observed: 'allowed' }),
      'markdown',
      'Expected it to be blocked, but it went through',
    ],
    [
      'an inconclusive test',
      test({ status: 'inconclusive' }),
      'junit',
      'classname="acme" name="no push" time="0">\n      <failure',
    ],
    [
      'an untried rule',
      test({}, { untried: [{ adapter: 'acme', name: 'r', reason: 'Odd.' }] }),
      'junit',
      '<skipped message="Odd."/>',
    ],
    ['a calm bench', bench('supported'), 'markdown', 'Bases: 1 rehearsed.\n\n### Every claim'],
    ['drift', bench('drift'), 'markdown', '| resume | **drift** (rehearsed) |'],
    [
      'drift',
      bench('drift'),
      'text',
      'Verdicts  1 drift\nBases     1 rehearsed\n\nDrift\n  acme resume: It forgot.\n\nNext\n',
    ],
    ['drift', bench('drift'), 'junit', '<failure message="drift (rehearsed). It forgot.">'],
    ['equal builds', diff(same), 'text', 'acme 1 -> 2\n\nNo differences. Compared: capabilities.'],
    [
      'a break',
      diff(broken),
      'text',
      'acme 1 -> 2\n\nBroken\n  A hook is skipped.\n      It ran.\n\n1 thing broke.',
    ],
    ['why a command failed', diff(neverWorked), 'text', 'It fails on the old build. It said: No such flag.'],
    ['a hidden patch', diff(changed), 'text', 'The prompt differs.\n\nNothing broke.'],
    ['a patch', diff(changed, { verbose: true }), 'markdown', '  ```diff\n  -a\n  +b\n  ```'],
    ['the paths of builds', diff(same, { paths: true }), 'text', '2\nFrom  /bin/1\nTo    /bin/2\n'],
    [
      'a held pin',
      upgrade({ outcome: 'held', diff: broken }),
      'markdown',
      'something broke in 2.**\n\n## acme 1',
    ],
    [
      'a held pin',
      upgrade({ outcome: 'held', diff: broken }),
      'text',
      'capabilities.\n\nThe pin of acme stays at 1',
    ],
    ['a history', history, 'text', 'lost at 2.\n\n        1  2\nresume  +  x\n\n+ supported'],
    [
      'a history',
      history,
      'markdown',
      '| resume | supported | **unsupported** |\n\nSupported in every release: cost.',
    ],
    ['a history', history, 'html', 'title="cost in 2: supported."'],
    ['a run', run({ result: 'done' }), 'markdown', '### Result\n\n```text\ndone\n```\n\n### Agents'],
    [
      'a mocked run',
      run({ scriptedModel: true }),
      'markdown',
      '### Worth knowing\n\n- Answers in this run came from harn mock',
    ],
    ['a failed run', run(failed), 'markdown', '- Agent 1: fix: auth: No login.'],
    ['a failed run', run(failed), 'html', '<h1>flow: <span class="status bad">failed</span></h1>'],
  ])
    it(`shows ${name} as ${format}`, async () => {
      const lines = await writeReport(format, views);
      expect(lines.map((line) => spansOf(line).map(textOf).join('')).join('\n')).to.include(wanted);
    });
});
