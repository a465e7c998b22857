import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { claudeCode, cursor } from '../../src/public/adapters.ts';
import { runTurn, startTurn } from '../../src/public/index.ts';
import { controlClock } from '../support/clock.js';
import { fakeVendor } from '../support/fake-vendors.js';
import { rejection } from '../support/model.js';
import { isAlive, until } from '../support/world.js';

const ANSWER = `fs.writeFileSync('launched', ''); begin(); say('Hi.'); end();`;
const nested = (depth) => (depth === 0 ? { type: 'object' } : { type: 'object', not: nested(depth - 1) });

describe('a turn', () => {
  for (const [options, code, message] of [
    [{ prompt: ' \n' }, 'usage', 'prompt is empty'],
    [{ prompt: 'x'.repeat(8 * 1024 * 1024 + 1) }, 'limit', '8 MiB'],
    [{ efort: 'high' }, 'usage', 'Did you mean "effort"?'],
    [{ policy: { shel: 'allow' } }, 'usage', 'Did you mean "shell"?'],
    [{ model: '--dangerously-skip-permissions' }, 'usage', 'does not start with "-"'],
    [{ resume: '' }, 'usage', 'resume'],
    [{ maxTurns: 0 }, 'usage', 'maxTurns'],
    [{ timeoutMs: 2 ** 31 }, 'usage', 'timeoutMs'],
    [{ cwd: '/no/such/folder' }, 'usage', '/no/such/folder is not a folder'],
    [{ writableRoots: ['/'] }, 'usage', 'workspace-write'],
    [{ images: ['/no/such.png'] }, 'usage', 'does not exist'],
    [{ images: ['/bin/sh'] }, 'usage', 'not a PNG'],
    [{ schema: { type: 'array' } }, 'usage', '"type": "object"'],
    [{ schema: { type: 'object', required: 5 } }, 'usage', 'not a valid JSON Schema'],
    [{ schema: nested(64) }, 'limit', '64 levels'],
    [{ schema: { type: 'object', description: 'x'.repeat(4 << 20) } }, 'limit', '4 MiB'],
  ]) {
    it(`is refused before launch for ${JSON.stringify(options).slice(0, 60)}`, async () => {
      const { world, turn } = fakeVendor(claudeCode, ANSWER);
      const error = await rejection(turn(options));
      expect({
        errorName: error.name,
        errorCode: error.code,
        launched: existsSync(world.path('launched')),
      }).to.eql({ errorName: 'HarnError', errorCode: code, launched: false });
      expect(`${error.message} ${error.hint}`).to.include(message);
    });
  }

  it('takes a prompt of exactly 8 MiB', async () => {
    const { turn } = fakeVendor(claudeCode, 'say(String(prompt.length)); end();');
    expect((await turn({ prompt: 'x'.repeat(8 << 20) })).text).to.equal(String(8 << 20));
  });

  it('launches nothing when its signal has already aborted', async () => {
    const { world, turn } = fakeVendor(claudeCode, ANSWER);
    expect({
      errorCode: (await turn({ signal: AbortSignal.abort() })).error.code,
      launched: existsSync(world.path('launched')),
    }).to.eql({ errorCode: 'interrupted', launched: false });
  });

  for (const [signal, host, setUp, ending] of [
    ['SIGINT', 'has no handler', '', { signal: 'SIGINT', stdout: '' }],
    ['SIGTERM', 'has no handler', '', { signal: 'SIGTERM', stdout: '' }],
    [
      'SIGINT',
      'handles it once',
      `process.once('SIGINT', () => stop.abort());`,
      { code: 0, stdout: 'interrupted\n' },
    ],
  ]) {
    it(`leaves nothing running on ${signal} to a host that ${host}`, async () => {
      const { world } = fakeVendor(
        cursor,
        `fs.writeFileSync('pid', String(process.pid)); await sleep(60_000);`,
      );
      const from = (name) => JSON.stringify(new URL(`../../dist/bundle/${name}.js`, import.meta.url).href);
      const source = `import { runTurn } from ${from('public/index')}; import { cursor } from ${from('public/adapters')};
        const stop = new AbortController(); ${setUp}
        console.log((await runTurn(cursor, { prompt: 'Go.', signal: stop.signal })).error.code);`;
      const child = world.start(process.execPath, [world.write('host.mjs', source)]);
      const pid = await until(() => existsSync(world.path('pid')) && world.read('pid'));
      child.kill(signal);
      expect(await child.done).to.include(ending);
      await until(() => !isAlive(pid), 20_000);
    });
  }

  it('does not look for its CLI in the working folder', async () => {
    const { world, turn } = fakeVendor(cursor, ANSWER);
    expect((await turn({ cwd: world.bin, env: { PATH: ':.:' } })).error.code).to.equal('not_installed');
  });

  it('keeps its events for a reader that comes late, and refuses controls once it is over', async () => {
    const turn = await startTurn(claudeCode, fakeVendor(claudeCode, ANSWER).options());
    await turn.result;
    const types = [];
    for await (const { type } of turn.events) types.push(type);
    expect(types).to.eql(['session', 'message', 'session', 'result']);
    for (const control of [() => turn.steer('More.'), turn.compact]) expect(control).to.throw('already over');
    turn.interrupt();
  });

  it('refuses a control that the adapter lacks', async () => {
    const turn = await startTurn(cursor, fakeVendor(cursor, ANSWER).options());
    expect(() => turn.steer('More.')).to.throw('cannot steer');
    expect((await turn.result).ok).to.equal(true);
  });

  it('holds the vendor back for a slow reader, and loses no event', async () => {
    const body = `for (let n = 0; n < 400; n++) await say('x'.repeat(100_000)); fs.writeFileSync('written', ''); await end({ result: '' });`;
    const { world, options } = fakeVendor(claudeCode, body);
    const turn = await startTurn(claudeCode, options({ idleTimeoutMs: 2000 }));
    let messages = 0;
    for await (const { type } of turn.events) {
      if (type !== 'message' || ++messages > 1) continue;
      // That nothing happens has no event to wait for. The pause also outlasts the idle limit.
      await sleep(3000);
      expect(existsSync(world.path('written'))).to.equal(false);
    }
    expect({ messages, ok: (await turn.result).ok }).to.eql({ messages: 400, ok: true });
  });

  it('bounds the tools and warnings that it keeps', async () => {
    const call = `out({ type: 'tool_call', subtype: 'started', call_id: String(n), tool_call: { readToolCall: {} } })`;
    const { tools, warnings } = await fakeVendor(
      cursor,
      `for (let n = 0; n < 10_100; n++) ${call}; await end();`,
    ).turn();
    expect({ tools: tools.length, warnings }).to.eql({
      tools: 10_000,
      warnings: [
        'Only the first 10000 tool calls are listed.',
        'The answer is empty.',
        'The turn ended before 10000 calls (read) had finished.',
      ],
    });
  });

  it('denies when the approval callback throws, and does not stall while it waits for one', async () => {
    const body = `out({ type: 'control_request', request_id: 'r', request: { subtype: 'can_use_tool', tool_name: 'Bash', input: { command: 'ls' } } });
      const [line] = await require('node:events').once(lines(), 'line');
      say(JSON.parse(line).response.response.behavior); end();`;
    const { turn } = fakeVendor(claudeCode, body);
    const policy = { shell: 'ask' };
    expect((await turn({ policy, onApproval: () => Promise.reject(new Error('No.')) })).text).to.equal(
      'deny',
    );
    const clock = controlClock();
    const onApproval = () => clock.tickAsync(90_000).then(() => true);
    expect((await turn({ policy, idleTimeoutMs: 60_000, onApproval })).text).to.equal('allow');
  });
});

describe("a plugin's faults in a turn", () => {
  for (const [fault, receive] of [
    [
      'throws',
      () => {
        throw new Error('Boom.');
      },
    ],
    ['returns a malformed event', () => ({ events: [{ type: 'usage', costUsd: 'free' }] })],
  ]) {
    it(`a normalizer that ${fault} fails the turn with protocol, and its CLI is ended`, async () => {
      const { options } = fakeVendor(cursor, 'begin(); await hang();');
      expect((await runTurn({ ...cursor, normalize: () => ({ receive }) }, options())).error.code).to.equal(
        'protocol',
      );
    });
  }

  it('a profile that names no billing variables is warned of under subscriptionOnly', async () => {
    const silent = { ...cursor, profile: { ...cursor.profile, billingVariables: undefined } };
    const { warnings } = await runTurn(
      silent,
      fakeVendor(cursor, ANSWER).options({ subscriptionOnly: true }),
    );
    expect(warnings).to.eql(['cursor does not say which variables can pay, so none was removed.']);
  });

  it("a plan's files last for the turn", async () => {
    const { options } = fakeVendor(
      cursor,
      `say(fs.readFileSync(args[0], 'utf8') + ' ' + process.env.AT); end();`,
    );
    const plan = ({ prompt }) => ({
      args: ['{file:a.json}'],
      env: { AT: '{file:a.json}' },
      files: { 'a.json': 'content' },
      input: prompt,
    });
    const [content, path] = (await runTurn({ ...cursor, plan }, options())).text.split(' ');
    expect({ content, named: path.endsWith('/a.json'), exists: existsSync(path) }).to.eql({
      content: 'content',
      named: true,
      exists: false,
    });
  });
});
