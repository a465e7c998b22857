// Faults that wrappers of these CLIs have met in public, each tried on every adapter that can meet it.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { controlClock, startObservedTurn } from '../support/clock.js';
import { fakeVendor, VENDORS } from '../support/fake-vendors.js';
import { isAlive, until } from '../support/world.js';

/** A child that ignores SIGTERM and holds stdout open. Its id is in the file `pid` once it is ready. */
const stubborn = (options = '') => `
  spawn('sh', ['-c', 'trap "" TERM; echo $$ > p; mv p pid; exec sleep 300'], { stdio: ['ignore', 1, 2], ${options} }).unref();
  await cue('pid');`;

for (const adapter of VENDORS) {
  describe(`${adapter.profile.id}, when its CLI`, () => {
    it('stays alive after its result: keeps the success, and records the forced stop', async () => {
      const { world, turn } = fakeVendor(
        adapter,
        `fs.writeFileSync('pid', String(process.pid)); begin(); say('Hi.'); end(); await hang();`,
      );
      const { ok, text, warnings } = await turn();
      expect({ ok, text, alive: isAlive(world.read('pid')) }).to.eql({ ok: true, text: 'Hi.', alive: false });
      expect(warnings.join()).to.include('did not exit after its result');
    });

    it('goes silent: reports a stall, and keeps the session id', async () => {
      const clock = controlClock();
      const { options } = fakeVendor(adapter, `begin(); out({ type: 'heartbeat' }); await hang();`);
      const turn = await startObservedTurn(adapter, options({ idleTimeoutMs: 60_000 }));
      await turn.hasPrinted('heartbeat');
      clock.tick(60_000);
      const result = await turn.result;
      expect(result.error).to.include({ code: 'stalled', retryable: true });
      expect(result.sessionId).to.equal('session-1');
    });

    it('works for longer than the idle limit, and says so steadily: succeeds', async () => {
      const clock = controlClock();
      const body = `begin(); for (let n = 1; n <= 5; n++) { out({ type: 'heartbeat' }); await cue('beat-' + n); } say('Hi.'); end();`;
      const { world, options } = fakeVendor(adapter, body);
      const { result, hasPrinted } = await startObservedTurn(adapter, options({ idleTimeoutMs: 60_000 }));
      for (let beat = 1; beat <= 5; beat++) {
        await hasPrinted('heartbeat', beat);
        clock.tick(30_000);
        world.write(`beat-${beat}`, '');
      }
      expect((await result).error).to.equal(undefined);
    });

    for (const [where, options] of [
      ['its group', ''],
      ['a session of its own', 'detached: true'],
      ['an empty environment', 'detached: true, env: { PATH: process.env.PATH }'],
    ]) {
      it(`is stopped with a child in ${where} that ignores SIGTERM: ends both`, async () => {
        const { world, turn } = fakeVendor(adapter, `${stubborn(options)} begin(); await hang();`);
        const stop = new AbortController();
        const running = turn({ signal: stop.signal });
        await until(() => existsSync(world.path('pid')));
        stop.abort();
        expect((await running).error.code).to.equal('interrupted');
        expect(isAlive(world.read('pid'))).to.equal(false);
      });
    }

    it('exits 0 and leaves a child that holds stdout: finishes, and ends the group', async () => {
      const { world, turn } = fakeVendor(adapter, `${stubborn()} begin(); say('Hi.'); end();`);
      expect({ ok: (await turn()).ok, alive: isAlive(world.read('pid')) }).to.eql({ ok: true, alive: false });
    });

    it('crashes and leaves a child in a session of its own: ends that too', async () => {
      const { world, turn } = fakeVendor(adapter, `${stubborn('detached: true')} process.exit(3);`);
      expect({ errorCode: (await turn()).error.code, alive: isAlive(world.read('pid')) }).to.eql({
        errorCode: 'vendor',
        alive: false,
      });
    });

    it('prints its events as one array: takes the result, and fails without one', async () => {
      const gather = `const all = []; const print = write; write = (line) => all.push(JSON.parse(line)); begin(); say('Hi.');`;
      const whole = await fakeVendor(adapter, `${gather} end(); await print(JSON.stringify(all));`).turn();
      const cut = await fakeVendor(adapter, `${gather} await print(JSON.stringify(all));`).turn();
      expect({ text: whole.text, ok: whole.ok, errorCode: cut.error.code }).to.eql({
        text: 'Hi.',
        ok: true,
        errorCode: 'protocol',
      });
    });

    it('cuts characters between chunks, on both streams: decodes them whole', async () => {
      const drip = `const drip = async (stream, text) => { for (const byte of Buffer.from(text)) { stream.write(Buffer.of(byte)); if (byte > 127) await sleep(5); } };`;
      const answer = fakeVendor(
        adapter,
        `${drip} write = (text) => drip(process.stdout, text); await say('漢字 🙂'); await end();`,
      );
      const failure = fakeVendor(
        adapter,
        `${drip} await drip(process.stderr, '失敗 🙂'); process.exitCode = 1;`,
      );
      expect((await answer.turn()).text).to.equal('漢字 🙂');
      expect((await failure.turn()).error.message).to.include('失敗 🙂');
    });

    it('mixes banners, a byte order mark, CRLF and unknown events into its output: succeeds', async () => {
      const body = `await write('Update available!\\n[warn] {x}\\n42\\n\\ufeff'); const print = write;
        write = (line) => print(line.replace('\\n', '\\r\\n')); begin(); out({ type: 'new', method: 'new' }); say('Hi.'); end();`;
      expect(await fakeVendor(adapter, body).turn()).to.include({
        ok: true,
        text: 'Hi.',
        sessionId: 'session-1',
      });
    });

    it('reports no usage: leaves it absent, never 0', async () => {
      expect(await fakeVendor(adapter, `begin(); say('Hi.'); end();`).turn()).not.to.have.any.keys(
        'usage',
        'costUsd',
        'context',
        'tools',
      );
    });

    it('refuses in plain text with exit 0: fails, with that text and the version', async () => {
      const { error } = await fakeVendor(adapter, `console.log('This workspace is not trusted.');`).turn();
      expect(error.code).to.equal('protocol');
      expect(error.message).to.include('not trusted').and.include('9.9.9');
    });

    it('gives a progress message that fits the schema: uses the last, and only once the turn is complete', async () => {
      const schema = { type: 'object', properties: { state: { type: 'string' } }, required: ['state'] };
      const options = adapter.features.includes('schema') ? { schema } : {};
      const talk = `begin(); say('{"state":"starting"}');`;
      const done = await fakeVendor(adapter, `${talk} say('{"state":"done"}'); end();`).turn(options);
      const cut = await fakeVendor(adapter, talk).turn(options);
      expect({ text: done.text, ok: cut.ok, output: cut.output }).to.eql({
        text: '{"state":"done"}',
        ok: false,
        output: undefined,
      });
      if (options.schema) expect(done.output).to.eql({ state: 'done' });
    });

    it('is given a prompt far past the limit of an argument: gets all of it, and none in argv', async () => {
      const prompt = 'é'.repeat(1_000_000);
      const body = `say(require('node:crypto').createHash('sha256').update(prompt).digest('hex') + args.join().includes('é')); end();`;
      expect((await fakeVendor(adapter, body).turn({ prompt })).text).to.equal(
        `${createHash('sha256').update(prompt).digest('hex')}false`,
      );
    });

    it('exits without reading the prompt: shows its stderr, not a broken pipe', async () => {
      const { world, turn } = fakeVendor(adapter, '');
      world.program(
        adapter.profile.binary,
        '#!/bin/sh\necho "Error: Authentication required." >&2\nexit 1\n',
      );
      const { error } = await turn({ prompt: 'x'.repeat(1_000_000) });
      expect(error.code).to.equal('auth');
      expect(error.message).to.include('Authentication required').and.include(adapter.profile.loginHint);
    });

    it('inherits a key: warns first, naming the variable and never its value', async () => {
      const [name] = adapter.profile.billingVariables;
      const { world, turn } = fakeVendor(
        adapter,
        `begin(); say('The key is sk-made-up-for-a-test.'); end();`,
      );
      const env = { ...world.env, [name]: 'sk-made-up-for-a-test' };
      const events = [];
      const result = await turn({ env, onEvent: (event) => events.push(event) });
      expect(events[0].message).to.include(`${name} is set`);
      expect(JSON.stringify([events, result])).not.to.include('sk-made-up');
      expect((await turn({ env, subscriptionOnly: false })).warnings).to.eql([]);
    });

    it('prints one event past 32 MiB: stops with protocol', async () => {
      const { error } = await fakeVendor(adapter, `await write('x'.repeat(33 << 20)); await hang();`).turn();
      expect(error.code).to.equal('protocol');
      expect(error.message).to.include('32 MiB');
    });

    it('prints one event just under 32 MiB: reads it', async () => {
      expect(
        (await fakeVendor(adapter, `await say('x'.repeat(31 << 20)); await end();`).turn()).text,
      ).to.have.length(31 << 20);
    });

    it('is not installed, or names a missing interpreter: says not_installed', async () => {
      const { world, turn } = fakeVendor(adapter, '');
      const missing = await turn({ env: { PATH: world.home } });
      expect(missing.error.code).to.equal('not_installed');
      expect(missing.error.message).to.include(adapter.profile.installHint);
      world.program(adapter.profile.binary, '#!/no/such/interpreter\n');
      expect((await turn()).error.code).to.equal('not_installed');
    });

    it('cannot start under an environment that the system refuses: fails the turn, and says why', async () => {
      const { world, turn } = fakeVendor(adapter, '');
      const { error } = await turn({ env: { ...world.env, LARGE: 'x'.repeat(8 << 20) } });
      expect(error).to.include({ code: 'vendor' });
      expect(error.message).to.match(/^Cannot start .*E2BIG/);
    });
  });
}
