import { expect } from 'chai';
import { copilot } from '../../../src/public/adapters.ts';
import { startTurn } from '../../../src/public/index.ts';
import {
  behavesLikeAnAgent,
  confinesSubagents,
  editSettings,
  realAgent,
  statuses,
} from '../../support/acp-vendors.js';
import { callsThen } from '../../support/model.js';
import { runsUnderMock } from '../../support/optional-agents.js';

const { shell, write } = copilot.redirect;

describe('the real Copilot CLI', () => {
  const permitAll = (world) => {
    world.env.COPILOT_ALLOW_ALL = 'true';
    return editSettings(world, '.copilot/settings.json', { theme: 'dark' });
  };
  behavesLikeAnAgent(copilot, { permitAll });
  confinesSubagents(copilot, permitAll);
  runsUnderMock(copilot, ['copilot', '--allow-all-tools', '-p', 'Review.']);

  it('keeps its notices out of the text, and counts every request once, a compaction too', async () => {
    const usage = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 1000 };
    const { world, options } = await realAgent(copilot, ({ toolResults }) => {
      const call = [write(world.path('made'), 'text'), shell('exit 3')][toolResults];
      return call ? { call, usage } : { text: "Error: the model's own words.", usage };
    });
    let streamed = '';
    const onEvent = (event) => {
      if (event.type === 'text_delta') streamed += event.text;
    };
    const turn = await startTurn(copilot, options({ policy: { shell: 'allow', edit: 'allow' }, onEvent }));
    turn.compact();
    const result = await turn.result;
    expect(result).to.include({ ok: true, text: "Error: the model's own words.", model: 'gpt-5-mini' });
    expect(streamed).to.equal(result.text);
    expect(statuses(result)).to.deep.equal(['edit completed', 'shell failed']);
    expect(result.usage).to.include({ inputTokens: 400, outputTokens: 40, cacheReadTokens: 4000 });
  });

  it('makes a failure of an error that it passes off as an answer', async () => {
    const { turn } = await realAgent(copilot, () => ({ status: 400, message: 'Not like that.' }));
    const result = await turn();
    expect(result).to.include({ ok: false, text: '' });
    expect(result.error.message).to.include('Not like that.');
  });

  it('fails before any request on an effort that the model does not take', async () => {
    const { server, turn } = await realAgent(copilot);
    const { error } = await turn({ model: 'gpt-4.1', effort: 'high' });
    expect(error.message).to.include('does not support reasoning effort');
    expect(server.requests).to.deep.equal([]);
  });

  it('denies a fetch, and says so when a refusal ends the turn', async () => {
    const { world, server, turn } = await realAgent(copilot);
    // Offline, it has no web tools. Its proxy is still the scripted server.
    delete world.env.COPILOT_OFFLINE;
    server.script = callsThen([{ name: 'web_fetch', input: { url: `${server.url}/page` } }]);
    const denied = await turn({ policy: { web: 'deny' } });
    const refused = await turn({ policy: { web: 'ask' }, onApproval: () => false });
    expect([...statuses(denied), ...statuses(refused)]).to.deep.equal(['web denied', 'web denied']);
    expect(denied.text).to.equal('Done.');
    expect(refused).to.deep.include({
      text: '',
      warnings: [
        `Denied web_fetch (${server.url}/page): the approval was refused.`,
        'The agent ended the turn without an answer.',
      ],
    });
  });

  it('fails as auth with no login', async () => {
    const { world, turn } = await realAgent(copilot);
    delete world.env.COPILOT_OFFLINE;
    expect((await turn({ subscriptionOnly: true })).error.code).to.equal('auth');
  });
});
