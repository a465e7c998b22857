import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { kimi } from '../../../src/public/adapters.ts';
import { behavesLikeAnAgent, confinesSubagents, realAgent, statuses } from '../../support/acp-vendors.js';
import { callsThen, rejection } from '../../support/model.js';
import { runsUnderMock } from '../../support/optional-agents.js';

const { shell, write } = kimi.redirect;

/** Puts top-level keys before the config's tables. */
function configure(world, keys) {
  const path = join(world.home, '.kimi-code/config.toml');
  const text = `${keys}\n${world.read(path)}`;
  world.write(path, text);
  return { path, text };
}

describe('the real Kimi Code', () => {
  const permitAll = (world) => configure(world, 'default_permission_mode = "yolo"');
  behavesLikeAnAgent(kimi, {
    permitAll,
    lacks: ['policyMapping'],
    editsUnasked: true,
    hidesDeadEndpoint: true,
  });
  confinesSubagents(kimi, permitAll);
  runsUnderMock(kimi, ['kimi', '-p', 'Review.']);

  it('denies a read-only command, an edit and a fetch, also in a session that began without a policy', async () => {
    const { world, server, turn } = await realAgent(kimi);
    permitAll(world);
    const { sessionId } = await turn({ prompt: 'The first prompt.' });
    world.write('private.txt', 'not-for-the-model');
    const fetch = { name: 'FetchURL', input: { url: `${server.url}/page` } };
    server.script = callsThen([shell('cat private.txt'), write(world.path('made'), 'text'), fetch]);
    const result = await turn({ resume: sessionId, policy: { shell: 'deny', edit: 'deny', web: 'deny' } });
    expect(statuses(result)).to.eql(['shell denied', 'edit denied', 'web denied']);
    expect(['The first prompt.', 'not-for-the-model'].filter(server.requests.at(-1).holds)).to.eql([
      'The first prompt.',
    ]);
    expect(existsSync(world.path('made'))).to.equal(false);
  });

  it('asks about the whole of a long command, in a session that a turn with no policy can continue', async () => {
    const commands = ['approved', 'refused'].map((name) => `: ${'padding '.repeat(10)}; touch ${name}`);
    const { world, turn } = await realAgent(kimi, callsThen(commands.map(shell)));
    const { sessionId } = await turn({
      policy: { shell: 'ask' },
      onApproval: ({ detail }) => detail === commands[0],
    });
    expect(['approved', 'refused'].filter((name) => existsSync(world.path(name)))).to.eql(['approved']);
    expect(await turn({ continue: true })).to.include({ ok: true, sessionId });
  });

  it('edits a repository unasked whatever its own rules say, which is why ask is refused there', async () => {
    const { world, server, turn } = await realAgent(kimi);
    configure(world, 'permission.rules = [{ decision = "ask", pattern = "Write" }]');
    server.script = callsThen([write(world.path('made'), 'text')]);
    expect(statuses(await turn())).to.eql(['edit completed']);
    expect((await rejection(turn({ policy: { edit: 'ask' } }))).message).to.include(
      'never asks before it edits',
    );
    expect((await rejection(turn({ policy: { web: 'ask' } }))).message).to.include(
      'never asks before it uses',
    );
  });

  it('makes a failure of a request that fails in silence after a tool call', async () => {
    const { turn } = await realAgent(kimi, ({ toolResults }) =>
      toolResults === 0 ? { text: 'Looking.', call: shell('true') } : { status: 500 },
    );
    const { error } = await turn({ policy: { shell: 'allow' } });
    expect(error.message).to.include('no answer and no reason');
  });
});
