import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect } from 'chai';
import { listenOnLoopback } from '../../../src/lab/model/loopback.ts';
import { claudeCode } from '../../../src/public/adapters.ts';
import { startTurn } from '../../../src/public/index.ts';
import { callsThen, realVendor } from '../../support/model.js';
import { defer, until } from '../../support/world.js';

const TOKEN = 'dummy-subscription-token';

/** An environment whose endpoint passes requests to the scripted model, and lets `edit` change each reply. */
async function editingReplies({ env }, edit) {
  const proxy = createServer(async (request, response) => {
    const headers = { 'content-type': 'application/json' };
    const reply = await fetch(env.ANTHROPIC_BASE_URL + request.url, {
      method: 'POST',
      headers,
      body: await buffer(request),
    });
    response.setHeader('content-type', reply.headers.get('content-type'));
    response.end(edit(await reply.text(), response));
  });
  const { origin, close } = await listenOnLoopback(proxy);
  defer(close);
  return { ...env, ANTHROPIC_BASE_URL: origin };
}

describe("Claude Code's answers and failures", () => {
  it('joins a reply that stopped at the output limit with its rest, and offers no wake-up', async () => {
    const { world, server, turn } = await realVendor(claudeCode, ({ holds }) => ({
      text: holds('First ha') ? 'lf, second half.' : 'First ha',
    }));
    const env = await editingReplies(world, (body) =>
      body.includes('First ha') ? body.replace('end_turn', 'max_tokens') : body,
    );
    expect(await turn({ env })).to.include({ ok: true, text: 'First half, second half.' });
    expect(server.requests[0].holds('ScheduleWakeup')).to.equal(false);
  });

  it('keeps a subscription token under subscriptionOnly, hides it, and says when extra usage pays', async () => {
    const { world, server, turn } = await realVendor(claudeCode, () => ({ text: `Got ${TOKEN}` }));
    await turn({ env: { ...world.env, CLAUDE_CODE_OAUTH_TOKEN: TOKEN }, subscriptionOnly: true });
    expect(server.requests[0].headers.authorization).to.equal(`Bearer ${TOKEN}`);
    const env = await editingReplies(world, (body, response) => {
      const limits = {
        status: 'rejected',
        'overage-status': 'allowed',
        'representative-claim': 'five_hour',
        reset: '4000000000',
      };
      for (const [name, value] of Object.entries(limits))
        response.setHeader(`anthropic-ratelimit-unified-${name}`, value);
      return body;
    });
    expect(
      await turn({ env: { ...env, CLAUDE_CODE_OAUTH_TOKEN: TOKEN }, subscriptionOnly: true }),
    ).to.deep.include({
      text: 'Got [redacted]',
      warnings: ["The subscription's limit is reached, and this turn is billed as extra usage."],
    });
  });

  const spent = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': '4000000000',
  };
  const vertex = 'Quota exceeded for aiplatform.googleapis.com/online_prediction_requests_per_base_model.';
  for (const [what, reply, subscriptionOnly, code] of [
    ['a plain 429 on a subscription', {}, true, 'rate_limit'],
    ["a subscription's spent limit", { headers: spent }, true, 'usage_limit'],
    ["Vertex's quota for a minute", { message: vertex }, false, 'rate_limit'],
  ]) {
    it(`takes ${what} for ${code}`, async () => {
      const { world, turn } = await realVendor(claudeCode, () => ({ status: 429, ...reply }));
      const { error } = await turn({
        env: { ...world.env, CLAUDE_CODE_OAUTH_TOKEN: TOKEN },
        subscriptionOnly,
      });
      expect(error.code, error.message).to.equal(code);
    });
  }

  it('outlasts five server errors, as the bare CLI does', async () => {
    const { world, server, turn } = await realVendor(claudeCode, () =>
      server.requests.length > 5 ? { text: 'At last.' } : { status: 500 },
    );
    const env = { ...world.env, CLAUDE_CODE_MAX_RETRIES: undefined };
    expect(await turn({ env })).to.include({ ok: true, text: 'At last.' });
  });

  it('answers a resumed turn whose earlier process left a background command behind', async () => {
    const background = { name: 'Bash', input: { command: 'sleep 600', run_in_background: true } };
    const { server, options, turn } = await realVendor(claudeCode, callsThen([background], 'The answer.'));
    const first = await startTurn(claudeCode, options({ policy: { shell: 'allow' } }));
    await until(() => server.requests.length > 1);
    first.interrupt();
    const { sessionId } = await first.result;
    expect(await turn({ prompt: 'AGAIN', resume: sessionId })).to.include({ ok: true, text: 'The answer.' });
    expect(server.requests.at(-1).holds('AGAIN')).to.equal(true);
  });
});
