import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { openSession } from '../../../src/public/index.ts';
import { realVendor } from '../../support/model.js';
import { defer, until } from '../../support/world.js';

const { shell } = claudeCode.redirect;
const DELEGATE = {
  name: 'Agent',
  input: { description: 'Help', prompt: 'CHILD', subagent_type: 'general-purpose' },
};
const isChild = (request) => request.holds('CHILD') && !request.holds('Go.');
const delegating = (child) => (request) => {
  if (isChild(request)) return child(request);
  return request.toolResults > 0
    ? { text: request.holds('Child done.') ? 'All done.' : 'Waiting.' }
    : { call: DELEGATE };
};
/** About 0.02 dollars and 1,100 tokens a round, nearly all of it output. */
const runaway = () => ({ call: shell('echo again'), usage: { outputTokens: 1000 } });
const costlyRounds = (requests, script) => requests.filter(script === runaway ? Boolean : isChild).length;

describe("Claude Code's spend", () => {
  it('stops a runaway model under a money budget no later than the bare CLI does', async () => {
    const { world, server, turn } = await realVendor(claudeCode, runaway);
    await world.run('claude', ['-p', 'Go.', '--max-budget-usd', '0.10'], { input: '' });
    const bare = server.requests.splice(0).length;
    const { error, costUsd } = await turn({ budgetUsd: 0.1 });
    expect({ code: error.code, rounds: server.requests.length, bare }).to.eql({
      code: 'budget',
      rounds: 5,
      bare: 5,
    });
    expect(costUsd).to.be.closeTo(0.102, 1e-9);
  });

  it('stops a runaway subagent at a money budget without waiting for a further reply, and counts its cost', async () => {
    // The fifth round passes the budget. Claude Code may have sent a sixth request by then, which is never answered.
    const child = ({ toolResults }) => (toolResults < 5 ? runaway() : new Promise(() => {}));
    const { turn } = await realVendor(claudeCode, delegating(child));
    const { error, costUsd } = await turn({ budgetUsd: 0.1 });
    expect(error.code).to.equal('budget');
    expect(costUsd).to.be.within(0.102, 0.104);
  });

  for (const [who, script] of [
    ['model', runaway],
    ['subagent', delegating(runaway)],
  ]) {
    it(`stops a runaway ${who} within a round of a token budget, and leaves an earlier turn's tokens out`, async () => {
      let current = () => ({ text: 'Done.', usage: { inputTokens: 50_000 } });
      const { server, turn } = await realVendor(claudeCode, (request) => current(request));
      const { sessionId } = await turn();
      current = script;
      server.requests.length = 0;
      const { error, usage } = await turn({ resume: sessionId, budgetTokens: 3000 });
      expect(error.code).to.equal('budget');
      expect(costlyRounds(server.requests, script)).to.be.within(3, 4);
      expect(usage.inputTokens + usage.outputTokens).to.be.within(3000, 4700);
    });
  }

  it('waits for a subagent, and counts its spend', async () => {
    const { server, turn } = await realVendor(
      claudeCode,
      delegating(async () => {
        await until(() => server.requests.some(({ toolResults }) => toolResults > 0));
        return { text: 'Child done.', usage: { outputTokens: 1000 } };
      }),
    );
    const { text, usage } = await turn();
    const rounds = server.requests.length;
    expect(text).to.equal('All done.');
    expect(usage).to.include({ inputTokens: rounds * 100, outputTokens: 1000 + (rounds - 1) * 10 });
  });

  it('caps the rounds of a subagent that loops', async () => {
    const { server, turn } = await realVendor(claudeCode, delegating(runaway));
    const { error, costUsd } = await turn({ maxTurns: 3 });
    expect(costUsd).to.be.above(0.06);
    expect(error).to.include({ code: 'max_turns' });
    expect(server.requests.filter(isChild).length).to.be.within(4, 5);
  });

  it('keeps one process for prompts that have their own spend and tools, and can be steered, compacted and interrupted', async () => {
    let reply;
    const { world, server, options } = await realVendor(claudeCode, (request) => reply(request));
    const { prompt: _prompt, ...rest } = options({ policy: { shell: 'allow' } });
    const session = await openSession(claudeCode, rest);
    defer(session.close);
    const running =
      (command, earlier) =>
      ({ toolResults }) =>
        toolResults > earlier ? { text: 'Ran.' } : { call: shell(command) };

    reply = running('echo $PPID > first', 0);
    const first = await session.send('ONE').result;
    reply = running('echo $PPID > second', 1);
    const steered = session.send('TWO');
    steered.steer('STEERED');
    const second = await steered.result;
    expect(['ONE', 'TWO', 'STEERED'].map((text) => server.requests.at(-1).holds(text))).to.eql([
      true,
      true,
      true,
    ]);
    expect(world.read('second')).to.equal(world.read('first'));
    expect(second).to.include({ ok: true, sessionId: first.sessionId, model: first.model });
    expect(second.usage.inputTokens).to.equal((server.requests.length - 2) * 100);
    expect(second.tools).to.have.length(1);

    reply = () => ({ text: 'Short.' });
    const compacted = session.send('THREE');
    compacted.compact();
    expect(await compacted.result).to.include({ ok: true, text: 'Short.' });
    const fourth = await session.send('FOUR').result;
    expect(fourth.usage).to.include({ inputTokens: 100, outputTokens: 10 });
    expect(fourth.costUsd).to.be.closeTo(first.costUsd / 2, 1e-9);
    expect(server.requests.at(-1).holds('echo $PPID > first')).to.equal(false);

    reply = () => ({ text: 'Never ends', hold: new Promise(() => {}) });
    const interrupted = session.send('FIVE');
    await until(() => server.requests.at(-1).holds('FIVE'));
    interrupted.interrupt();
    expect((await interrupted.result).error.code).to.equal('interrupted');
    reply = () => ({ text: 'Back.' });
    expect(await session.send('SIX').result).to.include({ text: 'Back.', sessionId: first.sessionId });
  });
});
