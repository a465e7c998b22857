import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { scriptModel } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { commit } from '../support/repositories.js';
import { createWorkflowWorld } from '../support/workflows.js';

const example = (name) => join(root, 'examples', 'workflows', name);
const vendorOf = (request) => (request.path.includes('responses') ? codex : claudeCode);

describe('a workflow on the real CLIs', () => {
  it('sends Codex the model and effort, and on a resume runs only the call whose effort changed', async () => {
    const world = createWorkflowWorld({ vendors: true });
    const server = await scriptModel(world, [codex]);
    world.script(async ({ agent, args }) => [
      await agent('nonce-fixed', { adapter: 'codex', model: 'gpt-5.5', effort: 'high' }),
      await agent('nonce-varied', { adapter: 'codex', model: 'gpt-5.5', effort: args.effort }),
    ]);
    const sent = () =>
      server.requests
        .splice(0)
        .map((request) =>
          [request.holds('nonce-fixed') ? 'fixed' : 'varied', request.model, request.effort].join(),
        );

    expect((await world.flow('--arg', 'effort=low')).json.result).to.eql(['Done.', 'Done.']);
    expect(sent()).to.eql(['fixed,gpt-5.5,high', 'varied,gpt-5.5,low']);
    await world.flow('--resume', world.runId());
    expect(sent()).to.eql([]);
    const { json } = await world.flow('--resume', world.runId(), '--arg', 'effort=medium');
    expect(sent()).to.eql(['varied,gpt-5.5,medium']);
    expect(json).to.deep.include({ agentsCached: 1, agentsSpawned: 1, contradictions: [] });
  });

  it('refuses an effort for Cursor, and a money budget for Codex without prices, before launch', async () => {
    const world = createWorkflowWorld();
    for (const name of ['cursor-agent', 'codex']) world.program(name, '#!/bin/sh\ntouch launched');
    world.script(({ agent }) => agent('x', { adapter: 'cursor', model: 'auto', effort: 'high' }));
    const effort = await world.flow();
    expect({ code: effort.code, errorCode: effort.json.error.code }).to.eql({
      code: 1,
      errorCode: 'unsupported',
    });
    const budget = await world.flow('--adapter', 'codex', '--budget-usd', '1');
    expect({ code: budget.code, errorCode: budget.json.error.code }).to.eql({
      code: 2,
      errorCode: 'unsupported',
    });
    expect(budget.json.error.hint).to.match(/^Set prices.*--budget-tokens/);
    expect(world.git('status', '--porcelain')).to.equal('');
  });

  it("keeps each vendor's worktree to itself, also under a sandbox", async () => {
    needsSandbox();
    const world = createWorkflowWorld({ vendors: true });
    commit(world);
    await scriptModel(world, [claudeCode, codex], (request) => {
      const { profile, redirect } = vendorOf(request);
      return request.toolResults
        ? { text: 'Done.' }
        : { call: redirect.shell(`echo made > ${profile.id}.txt`) };
    });
    world.script(({ agent, pipeline }) =>
      pipeline(['claude-code', 'codex'], (adapter) =>
        agent('Go.', { adapter, isolation: 'worktree', sandbox: 'workspace-write' }),
      ),
    );
    const { json } = await world.flow();
    expect(json.result).to.eql(['Done.', 'Done.']);
    const changes = json.branches.map(({ branch }) => world.git('diff', '--name-only', 'main', branch));
    expect(changes).to.eql(['claude-code.txt', 'codex.txt']);
    expect(world.git('status', '--porcelain')).to.equal('');
  });
});

describe('examples/workflows/implement.mjs', () => {
  async function implement(adapter, operators, ...flags) {
    const world = createWorkflowWorld({ vendors: true });
    commit(world, {
      'test.cjs': `require('node:assert').equal(require(require('node:fs').existsSync('add2.cjs') ? './add2.cjs' : './add1.cjs')(2, 3), 5, 'wrong-sum');`,
    });
    // Claims success each time. Only harn's own run of the test can show it the failure.
    await scriptModel(world, [adapter], ({ holds, toolResults }) => {
      const round = holds('wrong-sum') ? 2 : 1;
      if (toolResults >= round) return { text: 'All tests pass.' };
      return {
        call: adapter.redirect.write(
          world.path(`add${round}.cjs`),
          `module.exports = (a, b) => a ${operators[round - 1]} b;`,
        ),
      };
    });
    const args = [
      '--arg',
      'task=Write add().',
      '--arg',
      'test=node test.cjs',
      '--adapter',
      adapter.profile.id,
    ];
    return {
      world,
      ...(await world.harn(['workflow', 'run', example('implement.mjs'), '--json', ...args, ...flags])),
    };
  }

  for (const adapter of [claudeCode, codex]) {
    it(`has ${adapter.profile.id} try again until the tests pass`, async () => {
      const { world, code, json } = await implement(adapter, '-+');
      expect({ code, result: json.result }).to.eql({
        code: 0,
        result: { rounds: 2, summary: 'All tests pass.' },
      });
      const { evidence, agents, contradictions } = world.proof();
      expect(evidence.map(({ source, status }) => `${source} ${status}`)).to.eql([
        'engine failed',
        'engine passed',
      ]);
      expect({ sessionId: agents[1].sessionId, contradictions }).to.eql({
        sessionId: agents[0].sessionId,
        contradictions: [],
      });
      expect((await world.verify()).code).to.equal(0);
    });
  }

  it('exits 1 when they never do, whatever the agent says', async () => {
    const { code, json } = await implement(codex, '-*', '--arg', 'rounds=2');
    expect({ code, unsatisfied: json.acceptance.unsatisfied }).to.eql({ code: 1, unsatisfied: 1 });
  });
});

describe('examples/workflows/review.mjs', () => {
  async function review(findings) {
    needsSandbox();
    const world = createWorkflowWorld({ vendors: true });
    commit(world, { 'add.js': 'a + b\n' });
    world.write('add.js', 'a - b\n');
    const reviewing = new Set();
    let bothAsked;
    const together = new Promise((resolve) => {
      bothAsked = resolve;
    });
    const server = await scriptModel(world, [claudeCode, codex], async (request) => {
      const { profile, redirect } = vendorOf(request);
      if (reviewing.add(profile.id).size === 2) bothAsked();
      await together;
      const own = [{ file: 'add.js', severity: 'minor', problem: `Seen by ${profile.id}` }];
      const answer = { verdict: 'approve', findings: request.holds('Merge these reviews') ? findings : own };
      if (!redirect.structured) return { text: JSON.stringify(answer) };
      return request.toolResults ? { text: 'Done.' } : { call: redirect.structured(answer) };
    });
    return { world, server, ...(await world.harn(['workflow', 'run', example('review.mjs'), '--json'])) };
  }

  it('has two vendors review the diff at once, and merges their reviews', async () => {
    const { world, server, code, json } = await review([]);
    expect({ code, result: json.result }).to.eql({ code: 0, result: { verdict: 'approve', findings: [] } });
    expect(server.requests.every(({ holds }) => holds('+a - b'))).to.equal(true);
    const { holds } = server.requests.at(-1);
    expect({ fromClaudeCode: holds('Seen by claude-code'), fromCodex: holds('Seen by codex') }).to.eql({
      fromClaudeCode: true,
      fromCodex: true,
    });
    expect(world.proof().adapters.map(({ adapter }) => adapter)).to.have.members(['claude-code', 'codex']);
  });

  it('exits 1 on a blocker', async () => {
    const { code, json } = await review([{ file: 'add.js', severity: 'blocker', problem: 'It subtracts.' }]);
    expect({ code, verdict: json.result.verdict }).to.eql({ code: 1, verdict: 'request_changes' });
  });
});
