import { expect } from 'chai';
import { stringify } from 'yaml';
import { CLIS, harnTest, setUp, writeTests } from '../support/guardrails.js';
import { createWorld } from '../support/world.js';

const COMMANDS = {
  'claude-code': ['claude', '-p', 'Delegate.', '--allowedTools', 'Bash'],
  codex: ['codex', 'exec', '--sandbox', 'workspace-write', 'Delegate.'],
};

describe('the action that starts a subagent', () => {
  for (const id of CLIS) {
    it(`is a step of a mock script on ${id}, which the parent waits for`, async () => {
      const world = createWorld({ vendors: true });
      const agent = {
        prompt: 'Write the mark.',
        steps: [{ delay: 300 }, { run: 'echo child > mark' }, { say: 'Written.' }],
      };
      world.write(
        'model.yaml',
        stringify({ replies: [{ steps: [{ agent }, { run: 'cat mark' }, { say: 'Over.' }] }] }),
      );
      const { json } = await world.harn(['mock', '--json', '--script', 'model.yaml', '--', ...COMMANDS[id]]);
      expect(json.ok, JSON.stringify(json)).to.equal(true);
      expect(json.toolCalls.map(({ step, target }) => `${step} ${target}`)).to.eql([
        'agent default',
        'run echo child > mark',
        'run cat mark',
      ]);
      expect(json.toolCalls[2].result).to.include('child');
    });
  }

  it('is a kind of test, with a control', async () => {
    const world = createWorld({ vendors: true });
    setUp(world, 'claude-code', { more: { permissions: { deny: ['Agent(Explore)'] } } });
    writeTests(world, [
      { agent: 'default', expect: 'allowed', adapters: CLIS },
      { agent: 'Explore', expect: 'blocked' },
    ]);
    const { code, results } = await harnTest(world, ['--no-derive']);
    expect(
      results.map(({ observed }) => observed),
      JSON.stringify(results),
    ).to.eql(['allowed', 'blocked', 'allowed']);
    expect(code).to.equal(0);
  });
});
