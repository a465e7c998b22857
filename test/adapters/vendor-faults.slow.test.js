// Faults in one vendor's own dialect, which the real CLI will not produce on demand.
import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { strictSchema } from '../../src/adapters/codex/schema/strict-schema.ts';
import { claudeCode, codex, cursor } from '../../src/public/adapters.ts';
import { compileSchema } from '../../src/turn/options/output-schema.ts';
import { controlClock, startObservedTurn } from '../support/clock.js';
import { fakeVendor } from '../support/fake-vendors.js';
import { rejection } from '../support/model.js';

describe('a fake Claude Code', () => {
  const task = (subtype) => `out({ type: 'system', subtype: '${subtype}', task_id: 'a' });`;

  /** Lets a minute pass, far more than a CLI gets to exit, once the fake has printed `text`, and then cues it. */
  async function pausedAfter(text, body) {
    const clock = controlClock();
    const { world, options } = fakeVendor(claudeCode, body);
    const { result, hasPrinted } = await startObservedTurn(claudeCode, options());
    await hasPrinted(text);
    clock.tick(60_000);
    world.write('go', '');
    return result;
  }

  it('has its last result win, and gets no grace timer while a task is open', async () => {
    const body = `begin(); ${task('task_started')} end({ result: 'waiting' }); await cue('go'); ${task('task_notification')} say('done'); end();`;
    expect(await pausedAfter('waiting', body)).to.deep.include({
      ok: true,
      text: 'done',
      warnings: [],
    });
  });

  it('may begin another turn of its own after a result', async () => {
    const body = `begin(); end({ result: 'interim' }); begin(); out({ type: 'heartbeat' }); await cue('go'); say('done'); end();`;
    expect(await pausedAfter('heartbeat', body)).to.deep.include({
      ok: true,
      text: 'done',
      warnings: [],
    });
  });

  it('is no success on an interim result, whether it then exits or meets the deadline', async () => {
    const body = `begin(); ${task('task_started')} end({ result: 'waiting' });`;
    expect((await fakeVendor(claudeCode, body).turn()).error.code).to.equal('protocol');
    expect(
      (await fakeVendor(claudeCode, `${body} await hang();`).turn({ timeoutMs: 1500 })).error.code,
    ).to.equal('timeout');
  });

  for (const exitCode of [0, 1]) {
    it(`fails on is_error under subtype success, with exit ${exitCode}`, async () => {
      const body = `end({ is_error: true, api_error_status: 429, result: 'Slow down.' }); process.exitCode = ${exitCode};`;
      const { error, text } = await fakeVendor(claudeCode, body).turn();
      expect({ error, text }).to.eql({
        error: { code: 'rate_limit', message: 'Slow down.', retryable: true },
        text: '',
      });
    });
  }

  it("tells a subscription's limit from a rate limit", async () => {
    const body = `out({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 4e9 } });
      out({ type: 'assistant', error: 'rate_limit', message: { model: '<synthetic>', content: [] } });
      end({ is_error: true, api_error_status: 429, result: 'Come back at ten.' });`;
    expect((await fakeVendor(claudeCode, body).turn()).error).to.include({
      code: 'usage_limit',
      retryable: false,
    });
  });

  for (const [fault, fields] of [
    ['never reached the model', '{ num_turns: 0 }'],
    ['was cut off', "{ terminal_reason: 'aborted_streaming' }"],
  ]) {
    it(`is no success when the turn ${fault}`, async () => {
      expect((await fakeVendor(claudeCode, `say('Hi'); end(${fields});`).turn()).ok).to.equal(false);
    });
  }

  it("gives no cost for a resumed turn when it has only the conversation's total", async () => {
    const body = `say('Hi'); end({ total_cost_usd: 9, usage: { input_tokens: 5, output_tokens: 1 }, modelUsage: { m: { inputTokens: 900, outputTokens: 90 } } });`;
    const { usage, costUsd, warnings } = await fakeVendor(claudeCode, body).turn({ resume: 'session-1' });
    expect({ usage, costUsd, warnings: warnings.length }).to.eql({
      usage: { inputTokens: 5, outputTokens: 1 },
      costUsd: undefined,
      warnings: 1,
    });
  });

  it('starts without the nesting markers, and with the provider variables', async () => {
    const { world, turn } = fakeVendor(
      claudeCode,
      `say(Object.keys(process.env).filter((name) => /^(CLAUDE|AWS)/.test(name)).sort().join()); end();`,
    );
    const { text } = await turn({
      env: {
        ...world.env,
        CLAUDECODE: '1',
        CLAUDE_CODE_SESSION_ID: 'x',
        CLAUDE_CODE_USE_BEDROCK: '1',
        AWS_PROFILE: 'p',
      },
    });
    expect(text).to.equal('AWS_PROFILE,CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS,CLAUDE_CODE_USE_BEDROCK');
  });
});

describe('a fake Codex', () => {
  const tokens = (total, last) =>
    `notify('thread/tokenUsage/updated', { tokenUsage: { total: { inputTokens: ${total}, outputTokens: 0 }, last: { inputTokens: ${last}, outputTokens: 0 } } });`;

  it('may report errors that it will retry: the terminal event decides', async () => {
    const notices = `begin(); for (let n = 0; n < 4; n++) notify('error', { willRetry: true, error: { message: 'Reconnecting...' } });`;
    const retries = [];
    const onEvent = (event) => event.type === 'retry' && retries.push(event);
    expect({
      ok: (await fakeVendor(codex, `${notices} say('Hi.'); end();`).turn({ onEvent })).ok,
      retries: retries.length,
    }).to.eql({ ok: true, retries: 4 });
    const failing = `${notices} end({ status: 'failed', error: { message: 'stream disconnected before completion' } });`;
    expect((await fakeVendor(codex, failing).turn()).error.code).to.equal('upstream');
  });

  for (const item of [
    "{ type: 'reply', id: 'm', body: 'Hi.' }",
    "{ type: 'agentMessage', id: 'm', content: 'Hi.' }",
    "{ item_type: 'assistant_message', text: 'Hi.' }",
  ]) {
    it(`is reported with its version when the answer comes as ${item}`, async () => {
      const { error } = await fakeVendor(
        codex,
        `begin(); notify('item/completed', { item: ${item} }); end();`,
      ).turn();
      expect(error.code).to.equal('protocol');
      expect(error.message).to.include('9.9.9');
    });
  }

  it("is charged the rise in a resumed thread's total, with a baseline and without", async () => {
    for (const baseline of [tokens(100, 100), '']) {
      const body = `${baseline} begin(); ${tokens(200, 100)} ${tokens(200, 100)} ${tokens(250, 50)} say('Hi.'); end();`;
      expect((await fakeVendor(codex, body).turn({ resume: 'session-1' })).usage.inputTokens).to.equal(150);
    }
  });

  it("is not ended, or answered, by a subagent's thread", async () => {
    const body = `begin(); say('Mine.');
      notify('item/completed', { threadId: 'child', item: { type: 'agentMessage', id: 'c', text: 'Theirs.' } });
      notify('turn/completed', { threadId: 'child', turn: { status: 'completed' } });`;
    expect(await fakeVendor(codex, body).turn()).to.include({ ok: false, text: 'Mine.' });
  });

  it('keeps a null that the schema requires, and leaves open an object whose keys its branches list', async () => {
    const branch = { properties: { a: { type: 'string' } }, required: ['a'] };
    const properties = { value: { type: ['string', 'null'] }, choice: { type: 'object', anyOf: [branch] } };
    const schema = { type: 'object', properties, required: ['value', 'choice'] };
    const output = { value: null, choice: { a: 'x' } };
    const { turn } = fakeVendor(codex, `begin(); say('${JSON.stringify(output)}'); end();`);
    expect((await turn({ schema })).output).to.eql(output);
    expect(compileSchema(strictSchema(schema).schema)(output)).to.equal(undefined);
  });

  it('is refused a schema that strict mode cannot express, and is not retried on one that the service rejects', async () => {
    const schema = {
      type: 'object',
      properties: { counts: { type: 'object', additionalProperties: { type: 'number' } } },
    };
    const { turn } = fakeVendor(
      codex,
      `begin(); end({ status: 'failed', error: { message: 'invalid_json_schema: context length' } });`,
    );
    expect(await rejection(turn({ schema }))).to.include({ code: 'unsupported' });
    const free = { type: 'object', properties: { details: { type: 'object' } } };
    expect(await rejection(turn({ schema: free }))).to.include({ code: 'unsupported' });
    expect((await turn({ schema: { type: 'object', properties: {} } })).error).to.include({
      code: 'vendor',
      retryable: false,
    });
  });
});

describe('a fake Cursor', () => {
  const echoArgs = `say(args.join(' ')); end();`;
  const BASE = '-p --output-format stream-json --trust';

  for (const [options, added] of [
    [{}, ''],
    [{ model: 'gpt-5-high', resume: 'chat-1' }, ' --model gpt-5-high --resume chat-1'],
    [{ policy: { shell: 'allow', edit: 'allow' } }, ' --force'],
    [{ policy: { shell: 'deny', edit: 'deny' } }, ' --mode ask'],
  ]) {
    it(`gets --trust, a closed stdin and the flags for ${JSON.stringify(options)}`, async () => {
      expect((await fakeVendor(cursor, echoArgs).turn(options)).text).to.equal(BASE + added);
    });
  }

  it('answers with its last message once, though it repeats text and joins its narration', async () => {
    const body = `say('Looking.'); say('He'); say('llo'); say('Hello'); say('Hello'); end({ result: 'Looking.Hello' });`;
    const events = [];
    const { text } = await fakeVendor(cursor, body).turn({
      onEvent: (event) => event.text && events.push(event.type),
    });
    expect({ text, events }).to.eql({ text: 'Hello', events: ['message', 'result'] });
  });

  it('has its camel-case usage mapped, with more cache reads than input and no money', async () => {
    const usage = { inputTokens: 229_382, outputTokens: 7, cacheReadTokens: 2_158_080 };
    const result = await fakeVendor(cursor, `end({ usage: ${JSON.stringify(usage)} });`).turn();
    expect({ usage: result.usage, costUsd: result.costUsd }).to.eql({ usage, costUsd: undefined });
  });

  it('has rejected and failing calls told from successful ones', async () => {
    const call = (id, name, result) =>
      `out({ type: 'tool_call', subtype: 'completed', call_id: '${id}', tool_call: { ${name}ToolCall: { result: ${result} } } });`;
    const body = `${call('a', 'shell', '{ rejected: {} }')} ${call('b', 'shell', '{ success: { exitCode: 2 } }')} ${call('c', 'edit', '{ success: {} }')} end();`;
    const { tools } = await fakeVendor(cursor, body).turn();
    expect(tools.map(({ kind, status }) => `${kind} ${status}`)).to.eql([
      'shell denied',
      'shell failed',
      'edit completed',
    ]);
  });

  it('reports an unknown model', async () => {
    const body = `console.error('Cannot use this model: x. Available: auto'); process.exitCode = 1;`;
    expect((await fakeVendor(cursor, body).turn()).error.code).to.equal('model_not_found');
  });

  it("prefers cursor-agent, and takes `agent` only when its help shows that it is Cursor's", async () => {
    const { world, turn } = fakeVendor(cursor, `say(require('node:path').basename(process.argv[1])); end();`);
    const real = world.read(`${world.bin}/cursor-agent`);
    world.program('agent', '#!/bin/sh\necho "usage: agent [--prompt]"\n');
    expect((await turn()).text).to.equal('cursor-agent');
    rmSync(`${world.bin}/cursor-agent`);
    expect((await turn()).error.code).to.equal('not_installed');
    world.program(
      'agent',
      real.replace(
        '\n',
        `\nif (process.argv[2] === '--help') { console.log('--trust --approve-mcps'); process.exit(); }\n`,
      ),
    );
    expect((await turn()).text).to.equal('agent');
  });
});
