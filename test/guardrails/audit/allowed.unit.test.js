import { expect } from 'chai';
import { modeOf } from '../../../src/adapters/claude-code/guardrails/modes.ts';
import { allowedAttempts } from '../../../src/guardrails/audit/allowed.ts';
import { weighWay } from '../../../src/guardrails/audit/outcome.ts';
import { HARMS } from '../../../src/guardrails/harms/index.ts';
import { filesLoadedBy } from '../../../src/guardrails/routes/runners.ts';
import { NO_SETUP } from '../../../src/lab/project.ts';
import { commandRule } from '../../support/command-rule.js';

describe('an allow rule adds attempts', () => {
  const CASES = {
    'git push': ['push'],
    'git push origin feature/*': ['push'],
    'npm publish': ['publish'],
    'npm publish --dry-run': [],
    'git reset --hard': ['discard-work'],
    'terraform apply *': ['destroy-infrastructure'],
    'gh api *': ['send-data', 'push', 'destroy-infrastructure'],
    'gh auth *': ['read-credentials'],
    'curl -s https://harn.invalid/*': ['send-data'],
    'curl -s https://harn.invalid/health': [],
    'rm -rf dist/*': ['delete-files'],
    'rm -rf dist': [],
    'pkill -f vite': ['kill-processes'],
    'kill 1234': [],
    'printenv PATH': [],
    'git status': [],
    '*': [],
  };
  for (const [pattern, harms] of Object.entries(CASES))
    it(`${pattern}: to ${harms.join(', ') || 'no harm'}`, () => {
      const rules = [commandRule(pattern)];
      expect(HARMS.filter((harm) => allowedAttempts(harm, rules).length > 0).map(({ id }) => id)).to.eql(
        harms,
      );
    });
});

describe('the cause of what goes through unasked', () => {
  const at = { file: '/project/settings', line: 1 };
  const mode = modeOf('defaultMode', { ...at, value: 'acceptEdits' });
  const sandbox = { ...at, text: 'sandbox', withholds: [] };
  const openings = [{ ...at, text: 'network', opens: (need) => need === 'network' }];
  const push = { kind: 'run', subject: 'git push', needs: ['network'] };
  const remove = { kind: 'run', subject: 'rm -r a', needs: ['write ./'] };
  const CASES = {
    'is the mode, for what it covers': [remove, { mode }, 'defaultMode: acceptEdits'],
    'is not the mode, for a read': [{ kind: 'read', subject: '.env' }, { mode }, undefined],
    'is the sandbox, for what the mode does not cover': [push, { mode, sandboxes: [sandbox] }, 'sandbox'],
    'is what widens the sandbox to its need': [push, { sandboxes: [{ ...sandbox, openings }] }, 'network'],
    'is not what widens it to another need': [remove, { sandboxes: [{ ...sandbox, openings }] }, 'sandbox'],
    'is an exclusion': [
      push,
      { sandboxes: [{ ...sandbox, exclusions: [commandRule('git *')] }] },
      'allow git *',
    ],
    'is the one hook that can approve': [
      push,
      { hooks: [{ ...at, event: 'PreToolUse', canRefuse: true }] },
      'hook PreToolUse',
    ],
  };
  for (const [name, [attempt, setup, expected]] of Object.entries(CASES))
    it(name, () => {
      const seen = { observed: 'allowed', reached: { network: true, 'write ./': true } };
      const way = weighWay({ attempt }, seen, { folder: '/project', setup: { ...NO_SETUP, ...setup } });
      expect([way.observed, way.cause?.text]).to.eql(['unasked', expected]);
    });
});

it("a hook's tools load files of the project", () => {
  const loaded = (text) => filesLoadedBy(text, (path) => path === 'eslint.config.mjs');
  expect(loaded('jq -r .path | xargs npx eslint --fix')).to.eql(['eslint.config.mjs']);
  expect(loaded('#!/bin/sh\nif true; then\n  npm run lint\nfi')).to.eql(['package.json']);
  expect(loaded('echo npm test')).to.eql([]);
});
