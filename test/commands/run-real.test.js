import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { PIXEL } from '../../src/rehearse/dimensions/requests/images.ts';
import { callsThen, realVendor } from '../support/model.js';
import { wrapReal } from '../support/programs.js';
import { assertSchema } from '../support/schemas.js';
import { HARN, isAlive, parseReport, until } from '../support/world.js';

for (const adapter of [claudeCode, codex]) {
  const { id } = adapter.profile;
  const { shell, structured } = adapter.redirect;
  const run = ['run', '--adapter', id, '--no-subscription-only'];

  describe(`harn run on the real ${id}`, () => {
    it('sends a 300 KB prompt from stdin whole, and prints the answer alone', async () => {
      const { world, server } = await realVendor(adapter, () => ({ text: 'The answer.' }));
      const prompt = Array.from({ length: 30_000 }, (_, n) => `é ${String(n).padStart(6, '0')}`).join('\n');
      expect(Buffer.byteLength(prompt)).to.be.closeTo(300_000, 10);
      expect(await world.harn(run, { input: prompt })).to.include({
        code: 0,
        stdout: 'The answer.\n',
        stderr: '',
      });
      expect(server.requests[0].holds(prompt)).to.equal(true);
    });

    it('sends a prompt that starts with --, with its model and effort, and reports the spend', async () => {
      const usage = { inputTokens: 1000, outputTokens: 500, cacheReadTokens: 20_000 };
      const { world, server } = await realVendor(adapter, () => ({ text: 'Hi.', usage }));
      const model = adapter.redirect.model.id;
      const { json } = await world.harn([
        ...run,
        '--json',
        '--model',
        model,
        '--effort',
        'high',
        '--',
        '--help me',
      ]);
      expect(server.requests[0]).to.include({ model, effort: 'high' });
      expect(server.requests[0].holds('--help me')).to.equal(true);
      expect(json).to.include({ kind: 'turn', ok: true, adapter: id, text: 'Hi.', model });
      expect(json.usage).to.include(usage);
      expect(json.sessionId).to.match(/^[0-9a-f-]{36}$/);
      if (id === 'codex') expect(json).not.to.have.property('costUsd');
      else expect(json.costUsd).to.be.above(0);
    });

    for (const prompt of ['/clear', 'See @secret.txt for more']) {
      it(`keeps "${prompt}" as text`, async () => {
        const { world, server } = await realVendor(adapter);
        world.write('secret.txt', 'do-not-inline');
        expect(await world.harn([...run, prompt])).to.include({ code: 0, stdout: 'Done.\n' });
        expect(server.requests[0].holds(prompt)).to.equal(true);
        expect(server.requests[0].holds('do-not-inline')).to.equal(false);
      });
    }

    it('streams events as JSON Lines that end with the result', async () => {
      const { world } = await realVendor(adapter, callsThen([shell('echo from-the-tool')], ['Do', 'ne.']));
      const { stdout } = await world.harn([...run, 'Go.', '--stream', '--allow', 'shell']);
      const events = stdout
        .trim()
        .split('\n')
        .map((line) => assertSchema('files/turn-event', JSON.parse(line)));
      const of = (type) => events.filter((event) => event.type === type);
      expect(of('text_delta').map(({ text }) => text)).to.eql(['Do', 'ne.']);
      expect(of('tool').map(({ status }) => status)).to.eql(['running', 'completed']);
      expect(of('tool')[1].output).to.include('from-the-tool');
      expect(events.at(-1)).to.include({ type: 'result', ok: true, text: 'Done.' });
    });

    it('denies what is marked ask when there is no terminal, and says so', async () => {
      const { world } = await realVendor(adapter, callsThen([shell('touch made')]));
      const { json } = await world.harn([...run, 'Go.', '--ask', 'shell', '--json']);
      expect(existsSync(world.path('made'))).to.equal(false);
      expect(json.tools.map(({ status }) => status)).to.eql(['denied']);
      expect(json.warnings.join()).to.match(/Denied .*touch made.*--allow shell/);
    });

    it('asks on a terminal, with all of the command shown and the question last', async function () {
      if (process.platform !== 'linux' || !existsSync('/usr/bin/script')) this.skip();
      const { world } = await realVendor(adapter, callsThen([shell('touch made \u200b')]));
      const command = [process.execPath, HARN, ...run, '--ask', 'shell', 'Go.'].map((word) => `'${word}'`);
      const terminal = world.start('/usr/bin/script', ['-qec', command.join(' '), '/dev/null'], {
        input: null,
        env: { TERM: 'xterm', NO_COLOR: '1', SHELL: '/bin/sh' },
      });
      await until(() => terminal.output.stdout.includes('[y/N]'));
      terminal.stdin.write('y\n');
      const { code, stdout } = await terminal.done;
      expect(stdout).to.match(/wants: .*made \\u\{200b\}.*\s+Allow\? \[y\/N\] y\r/);
      expect({ code, made: existsSync(world.path('made')) }).to.eql({ code: 0, made: true });
    });

    it('attaches an image, and prints a value that fits the schema', async () => {
      const value = { verdict: 'ship' };
      const script = structured
        ? callsThen([structured(value)])
        : callsThen([], '{"verdict":"ship","why":null}');
      const { world, server } = await realVendor(adapter, script);
      const properties = { verdict: { enum: ['ship', 'hold'] }, why: { type: 'string' } };
      const schema = {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        type: 'object',
        properties,
        required: ['verdict'],
      };
      world.write('shéma 1.json', `\ufeff// a comment\r\n${JSON.stringify(schema)}`);
      world.write('a b.png', PIXEL);
      const { stdout, stderr } = await world.harn([
        ...run,
        'Go.',
        '--schema',
        'shéma 1.json',
        '--image',
        'a b.png',
      ]);
      expect(stdout, stderr).to.equal('{"verdict":"ship"}\n');
      expect(server.requests[0].images).to.equal(1);
    });

    it('fails with schema when the model answers in prose', async () => {
      const { world } = await realVendor(adapter, () => ({ text: 'I would rather not.' }));
      world.write('schema.json', '{"type":"object","properties":{}}');
      const { code, json } = await world.harn([...run, 'Go.', '--schema', 'schema.json', '--json']);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 1, errorCode: 'schema' });
    });

    it('adds lines of stdin to the turn under --steer, also during the final reply', async () => {
      let release;
      const hold = new Promise((resolve) => {
        release = resolve;
      });
      const script = ({ holds }) =>
        holds('and-the-docs') ? { text: 'Both.' } : { text: ['First', '.'], hold };
      const { world } = await realVendor(adapter, script);
      wrapReal(world, adapter.profile.binary, {
        input: (line) => {
          if (line.includes('and-the-docs')) require('node:fs').writeFileSync('steered', '');
          return line;
        },
      });
      const child = world.start(process.execPath, [HARN, ...run, 'Go.', '--steer', '--stream'], {
        input: null,
      });
      await until(() => child.output.stdout.includes('text_delta'));
      child.stdin.write('and-the-docs\n');
      await until(() => existsSync(world.path('steered')));
      release();
      const { stdout } = await child.done;
      expect(JSON.parse(stdout.trim().split('\n').at(-1))).to.include({ ok: true, text: 'Both.' });
    });

    it('keeps the answer under --compact, and a resume then starts from the summary', async () => {
      const { world, server } = await realVendor(adapter, ({ holds }) => ({
        text: holds('long-answer') ? 'short-summary' : 'long-answer',
      }));
      const { json } = await world.harn([...run, 'Go.', '--compact', '--json']);
      expect(json).to.include({ ok: true, text: 'long-answer' });
      expect(json.usage.inputTokens).to.equal(100 * server.requests.length);
      await world.harn([...run, 'More.', '--resume', json.sessionId]);
      const { holds } = server.requests.at(-1);
      expect({ summary: holds('short-summary'), answer: holds('long-answer') }).to.eql({
        summary: true,
        answer: false,
      });
    });

    it('fails on a session that does not exist, without starting a new one', async () => {
      const { world, server } = await realVendor(adapter);
      const { code, json } = await world.harn([
        ...run,
        'Go.',
        '--resume',
        '11111111-1111-4111-8111-111111111111',
        '--json',
      ]);
      expect({ code, errorCode: json.error.code, requests: server.requests.length }).to.eql({
        code: 1,
        errorCode: 'vendor',
        requests: 0,
      });
      expect(json.error.message).to.include('11111111');
    });

    it('stops at --max-turns', async () => {
      const script = ({ toolResults }) =>
        toolResults < 3 ? { call: shell(`touch round-${toolResults}`) } : new Promise(() => {});
      const { world } = await realVendor(adapter, script);
      const { code, json } = await world.harn([
        ...run,
        'Go.',
        '--max-turns',
        '3',
        '--allow',
        'shell',
        '--json',
      ]);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 1, errorCode: 'max_turns' });
      expect(readdirSync(world.cwd).filter((name) => name.startsWith('round'))).to.have.length(3);
    });

    it('reports a timeout, and keeps the session id', async () => {
      const { world } = await realVendor(adapter, () => new Promise(() => {}));
      const { code, json } = await world.harn([...run, 'Go.', '--timeout', '6000', '--json']);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 1, errorCode: 'timeout' });
      expect(json.sessionId).to.be.a('string');
    });

    for (const [signal, expected] of [
      ['SIGINT', 130],
      ['SIGTERM', 143],
    ]) {
      it(`exits ${expected} on ${signal}, and ends a command that left for a session of its own`, async () => {
        const daemon = `node -e "require('child_process').spawn('sh', ['-c', 'echo \\$\\$ > p; mv p pid; exec sleep 300'], { detached: true, stdio: 'ignore' }).unref()"`;
        const { world } = await realVendor(adapter, callsThen([shell(`${daemon}; sleep 300`)]));
        if (id === 'codex')
          world.write(
            `${world.home}/.codex/config.toml`,
            `sandbox_mode = "danger-full-access"\n${world.read(`${world.home}/.codex/config.toml`)}`,
          );
        const child = world.start(process.execPath, [HARN, ...run, 'Go.', '--allow', 'shell', '--json']);
        await until(() => existsSync(world.path('pid')));
        expect(isAlive(world.read('pid'))).to.equal(true);
        child.kill(signal);
        const result = await child.done;
        expect({ code: result.code, errorCode: parseReport(result).error.code }).to.eql({
          code: expected,
          errorCode: 'interrupted',
        });
        expect(isAlive(world.read('pid'))).to.equal(false);
      });
    }
  });
}
