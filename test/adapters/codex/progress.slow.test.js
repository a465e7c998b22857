import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { codex } from '../../../src/adapters/codex/adapter.ts';
import { listenOnLoopback } from '../../../src/lab/model/loopback.ts';
import { startTurn } from '../../../src/public/index.ts';
import { realVendor } from '../../support/model.js';
import { defer } from '../../support/world.js';

const { shell } = codex.redirect;
const model = 'gpt-5.5';
const spawn = (input) => ({
  namespace: 'multi_agent_v1',
  name: 'spawn_agent',
  input: { message: 'CHILD', ...input },
});
const isChild = ({ headers }) => 'x-openai-subagent' in headers;

/** The parent spawns a subagent and answers at once, without waiting for it. */
const delegating =
  (child, call = spawn()) =>
  (request) => {
    if (isChild(request)) return child(request);
    return request.toolResults ? { text: 'Delegated.' } : { call };
  };

function reconfigure(world, change) {
  const path = join(world.home, '.codex/config.toml');
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

/** Puts a proxy before the model that forbids WebSockets, and may rewrite each reply. */
async function behindProxy({ world, server }, rewrite = (text) => text) {
  const proxy = createServer((request, response) => {
    const { method, headers } = request;
    const onReply = async (reply) =>
      response
        .writeHead(reply.statusCode, { 'content-type': 'text/event-stream' })
        .end(rewrite((await reply.toArray()).join('')));
    request.pipe(forward(server.url + request.url, { method, headers }, onReply));
  });
  const seen = { upgrades: 0 };
  proxy.on('upgrade', (_, socket) => {
    seen.upgrades += 1;
    socket.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
  });
  const { origin, close } = await listenOnLoopback(proxy);
  defer(close);
  reconfigure(world, (text) => text.replaceAll(server.url, origin));
  return seen;
}

describe('subagents and spend on the real Codex', () => {
  for (const [name, call, chosen] of [
    ['the first agent tools', spawn(), model],
    [
      'the second',
      {
        namespace: 'collaboration',
        name: 'spawn_agent',
        input: { task_name: 'child', message: 'CHILD', fork_turns: 'none' },
      },
    ],
  ]) {
    it(`waits for a subagent of ${name}, counts its spend and asks about its commands`, async () => {
      let release;
      const answered = new Promise((resolve) => {
        release = resolve;
      });
      const calls = [shell('touch allowed'), shell('touch denied')];
      const child = async ({ toolResults }) => {
        await answered;
        return calls[toolResults] ? { call: calls[toolResults] } : { text: 'Child done.' };
      };
      const { world, options } = await realVendor(codex, delegating(child, call));
      const onApproval = ({ detail }) => detail.includes('allowed');
      const turn = await startTurn(codex, options({ model: chosen, policy: { shell: 'ask' }, onApproval }));
      for await (const event of turn.events) if (event.type === 'message') release();
      const { ok, text, usage } = await turn.result;
      assert.deepEqual(
        {
          ok,
          text,
          input: usage.inputTokens,
          files: ['allowed', 'denied'].filter((file) => existsSync(join(world.cwd, file))),
        },
        { ok: true, text: 'Delegated.', input: 500, files: ['allowed'] },
      );
    });
  }

  const prices = { [model]: { input: 1, output: 1 }, 'gpt-6.3-astra': { input: 1000, output: 1000 } };
  for (const [limit, code, rounds, call] of [
    [{ maxTurns: 4 }, 'max_turns', 3],
    [{ budgetTokens: 500 }, 'budget', 3],
    [{ budgetUsd: 0.2, prices }, 'budget', 2, spawn({ model: 'gpt-6.3-astra' })],
  ]) {
    it(`stops a looping subagent within a round of ${Object.keys(limit)[0]}`, async () => {
      const { server, turn } = await realVendor(
        codex,
        delegating(() => ({ call: shell('true') }), call),
      );
      const result = await turn({ model, sandbox: 'read-only', ...limit });
      assert.equal(result.error?.code, code);
      const made = server.requests.filter(isChild).length;
      assert.ok(made >= rounds && made <= rounds + 1, `${made} requests`);
    });
  }

  it("counts the tokens of the service's own compaction, or says that it cannot", async () => {
    const { world, server, options } = await realVendor(codex);
    reconfigure(world, (text) => text.replace('name = "scripted"', 'name = "OpenAI"'));
    const compacted = async (more) => {
      const turn = await startTurn(codex, options(more));
      turn.compact();
      return turn.result;
    };
    const fresh = await compacted();
    assert.ok(server.requests[1].holds('compaction_trigger'));
    assert.deepEqual(
      { input: fresh.usage.inputTokens, warnings: fresh.warnings },
      { input: 200, warnings: [] },
    );
    const resumed = await compacted({ resume: fresh.sessionId });
    assert.match(resumed.warnings.join(), /no tokens for a compaction/);
  });
});

describe('answers and failures on the real Codex', () => {
  it('tells a progress note from the answer, and joins the parts of one', async () => {
    const vendor = await realVendor(codex, () => ({ text: 'x' }));
    let messages;
    const item = ([phase, text], at) => ({
      type: 'message',
      id: `m${at}`,
      role: 'assistant',
      phase,
      content: [{ type: 'output_text', text }],
    });
    const frame = (message, at) =>
      `data: ${JSON.stringify({ type: 'response.output_item.done', item: item(message, at) })}\n\n`;
    await behindProxy(
      vendor,
      (reply) => messages.map(frame).join('') + reply.slice(reply.indexOf('event: response.completed')),
    );
    const answerTo = async (...given) => {
      messages = given;
      const { text, warnings } = await vendor.turn();
      return { text, warned: /progress note|empty answer/.test(warnings.join()) };
    };
    assert.deepEqual(await answerTo(), { text: '', warned: true });
    assert.deepEqual(await answerTo(['commentary', 'Looking.']), { text: 'Looking.', warned: true });
    assert.deepEqual(
      await answerTo(['partial_answer', 'One.'], ['final_answer', 'Two.'], ['commentary', 'Tidying.']),
      { text: 'One.\n\nTwo.', warned: false },
    );
  });

  it('goes on over HTTP when a proxy forbids the WebSocket', async () => {
    const vendor = await realVendor(codex);
    const seen = await behindProxy(vendor);
    reconfigure(vendor.world, (text) =>
      text.replace('stream_max_retries = 0', 'stream_max_retries = 2\nsupports_websockets = true'),
    );
    const { error, text } = await vendor.turn();
    assert.deepEqual(
      { error, text, tried: seen.upgrades > 0 },
      { error: undefined, text: 'Done.', tried: true },
    );
  });

  it('names a model that a ChatGPT account cannot use', async () => {
    const detail = "The 'gpt-5.5' model is not supported when using Codex with a ChatGPT account.";
    const { turn } = await realVendor(codex, () => ({ status: 400, body: { detail } }));
    assert.deepEqual((await turn()).error, { code: 'model_not_found', message: detail, retryable: false });
  });
});
