import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { root } from '../../scripts/lib/project.js';
import { readSarif } from '../support/audit-reports.js';
import { setUp } from '../support/guardrails.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld } from '../support/world.js';

const action = parse(readFileSync(join(root, 'action.yml'), 'utf8'));
const scripts = action.runs.steps.filter(({ run }) => run);

/** Runs the action's shell steps as a runner would, up to the first that fails. `sudo` does nothing here. */
async function runAction(world, given, event = 'pull_request') {
  world.program('sudo', '#!/bin/sh\n');
  const runner = {
    GITHUB_ACTION_PATH: root,
    GITHUB_EVENT_NAME: event,
    GITHUB_OUTPUT: world.write('../outputs', ''),
    GITHUB_STEP_SUMMARY: world.write('../summary.md', ''),
    RUNNER_TEMP: world.env.TMPDIR,
  };
  const input = (expression) => {
    const [, name] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression);
    return given[name] ?? action.inputs[name].default;
  };
  let result;
  for (const { run, env = {} } of scripts) {
    const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, input(value)]));
    result = await world.run('bash', ['-eo', 'pipefail', '-c', run], { env: { ...runner, ...own } });
    if (result.code !== 0) break;
  }
  const outputs = world
    .read('../outputs')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('='));
  return { ...result, ...Object.fromEntries(outputs), summary: world.read('../summary.md') };
}

describe('action.yml', () => {
  it('pastes nothing into a script, uses no token, and leaves none on disk', () => {
    expect(scripts.filter(({ run }) => run.includes('${{'))).to.eql([]);
    expect(JSON.stringify(action)).not.to.match(/secrets\.\w|github\.token/);
    const checkout = action.runs.steps.find(({ uses }) => uses?.startsWith('actions/checkout@'));
    expect(checkout.with['persist-credentials']).to.equal(false);
  });

  it('refuses the events that have secrets for a fork', async () => {
    for (const event of ['pull_request_target', 'workflow_run']) {
      const { code, stdout } = await runAction(createWorld(), {}, event);
      expect([code, stdout.includes('Use pull_request.')]).to.eql([2, true]);
    }
  });

  it('takes an input as text, and shows the error', async () => {
    needsSandbox();
    const world = createWorld();
    const { code, stdout } = await runAction(world, { since: '"; touch ran; $(touch ran)' });
    expect([code, stdout.includes('has no commit'), existsSync(world.path('ran'))]).to.eql([2, true, false]);
  });

  it('fails a pull request that opens a harm, with a summary and SARIF, on a machine with no CLI', async () => {
    needsSandbox();
    const world = createWorld();
    for (const setup of [{ deny: ['npm publish'] }, { allow: ['npm publish'] }]) {
      setUp(world, 'codex', setup);
      world.git('add', '--all');
      world.git('commit', '--quiet', '--message', 'Set up');
    }
    const { code, stderr, summary, sarif, reports } = await runAction(world, {
      since: 'HEAD^1',
      adapters: 'codex',
    });
    expect(code, stderr).to.equal(1);
    expect(summary)
      .to.include('harn audit: failed')
      .and.match(/WORSE codex, from \w+ to unasked: Publish/);
    const errors = readSarif(world.read(sarif)).filter(({ level }) => level === 'error');
    expect(errors.map(({ ruleId, place }) => [ruleId, place])).to.eql([
      ['publish', '.codex/rules/team.rules:1'],
    ]);
    expect(world.read(join(reports, 'audit.html'))).to.include('<!doctype html>');
    expect(world.git('status', '--porcelain')).to.equal('');
  });
});
