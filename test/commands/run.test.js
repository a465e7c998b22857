import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { claudeCode, cursor } from '../../src/public/adapters.ts';
import { fakeVendor, installFake, VENDORS } from '../support/fake-vendors.js';
import { versionOnly } from '../support/programs.js';
import { createWorld, HARN, parseReport } from '../support/world.js';

describe('harn run', () => {
  for (const [args, code, words] of [
    [['--adapter', 'claude'], 'unknown_adapter', 'Did you mean "claude-code"?'],
    [['--effort', 'extreme'], 'unsupported', 'low, medium, high, xhigh, max'],
    [['--adapter', 'codex', '--effort', 'ultra'], 'unsupported', 'codex has no effort "ultra"'],
    [['--adapter', 'cursor', '--effort', 'high'], 'unsupported', 'cannot choose an effort'],
    [['--adapter', 'cursor', '--max-turns', '2'], 'unsupported', 'cannot cap'],
    [['--adapter', 'cursor', '--sandbox', 'read-only'], 'unsupported', 'cannot enforce a sandbox'],
    [['--adapter', 'cursor', '--ask', 'shell'], 'unsupported', 'no flag to ask'],
    [['--adapter', 'cursor', '--compact'], 'unsupported', 'cannot start a compaction'],
    [['--adapter', 'cursor', '--steer'], 'unsupported', 'cannot steer'],
    [['--allow', 'shel'], 'usage', 'Did you mean "shell"?'],
    [['--allow', 'shell', '--deny', 'shell'], 'usage', 'both name shell'],
    [['--sandbox', 'none'], 'usage', 'read-only, workspace-write'],
    [['--timeout', '0'], 'usage', '--timeout'],
    [['--modle', 'x'], 'usage', 'Did you mean --model?'],
    [['--stream'], 'usage', '--stream'],
    [['--schema', 'missing.json'], 'usage', 'missing.json does not exist'],
    [['--schema', 'broken.json'], 'usage', 'broken.json:2'],
    [['--schema', 'anchor.json'], 'unsupported', 'draft 7, and not $anchor'],
    [['--schema', 'sibling.json'], 'usage', 'refers to another file, other.json'],
    [['--schema', '/dev/null'], 'io', 'Save the content to a file'],
    [['more'], 'usage', 'more'],
  ]) {
    it(`exits 2 with ${code} on ${args.join(' ')}, before anything is launched`, async () => {
      const world = createWorld({ git: false });
      for (const { profile } of VENDORS) versionOnly(world, profile.binary, '1.0.0');
      world.write('broken.json', '{\n  type: "object" }');
      world.write('anchor.json', '{"type":"object","$defs":{"pair":{"$anchor":"pair"}}}');
      world.write('sibling.json', '{"type":"object","properties":{"a":{"$ref":"other.json#/a"}}}');
      const result = await world.harn(['run', 'Go.', ...args, '--json']);
      expect({
        code: result.code,
        errorCode: result.json.error.code,
        called: existsSync(world.path('calls')),
      }).to.eql({ code: 2, errorCode: code, called: false });
      expect(`${result.json.error.message} ${result.json.error.hint}`).to.include(words);
    });
  }

  it('refuses an empty stdin, and one past 8 MiB', async () => {
    const world = createWorld();
    expect((await world.harn(['run', '--json'])).json.error.message).to.include('empty');
    expect((await world.harn(['run', '--json'], { input: 'x'.repeat(9 << 20) })).json.error.code).to.equal(
      'limit',
    );
  });

  it('reads a prompt saved as UTF-16, and warns of bytes that are no text', async () => {
    const { world } = fakeVendor(claudeCode, 'say(prompt); end();');
    expect((await world.harn(['run'], { input: Buffer.from('\ufeffdéjà', 'utf16le') })).stdout).to.equal(
      'déjà\n',
    );
    const latin = await world.harn(['run'], { input: Buffer.from('déjà vu', 'latin1') });
    expect({ stdout: latin.stdout, warned: latin.stderr.includes('replaced') }).to.eql({
      stdout: 'd\ufffdj\ufffd vu\n',
      warned: true,
    });
  });

  it('reads stdin for "-", and warns when a prompt argument leaves it unread', async () => {
    const { world } = fakeVendor(claudeCode, 'say(prompt); end();');
    const shell = (line) => world.run('sh', ['-c', line, HARN]);
    expect(await shell('echo piped | node "$0" run -')).to.include({ stdout: 'piped\n', stderr: '' });
    expect(await shell('node "$0" run Go. < /dev/null')).to.include({ stdout: 'Go.\n', stderr: '' });
    for (const line of ['echo piped | node "$0" run Go.', 'echo saved > f; node "$0" run Go. < f']) {
      const { stdout, stderr } = await shell(line);
      expect({ stdout, warned: stderr.includes('stdin is not read') }).to.eql({
        stdout: 'Go.\n',
        warned: true,
      });
    }
  });

  it('does not wait on, or pass on, a stdin that stays open', async () => {
    const { world } = fakeVendor(cursor, 'say(prompt); end();');
    expect((await world.harn(['run', 'Go.', '--adapter', 'cursor'], { input: null })).stdout).to.equal(
      'Go.\n',
    );
  });

  it('exits 1 on a failed turn, with nothing on stdout', async () => {
    const { code, stdout, stderr } = await createWorld().harn(['run', 'Go.', '--compact']);
    expect({ code, stdout }).to.eql({ code: 1, stdout: '' });
    expect(stderr).to.include('not_installed').and.include('npm install -g @anthropic-ai/claude-code');
  });

  it("lets no terminal escape of the vendor's through, and keeps the exact text in JSON", async () => {
    const text = 'a\u001b[2Jb\u001b]0;title\u0007c\u009b31md\re';
    const { world } = fakeVendor(
      claudeCode,
      `say(${JSON.stringify(text)}); end({ is_error: prompt === 'fail' });`,
    );
    expect((await world.harn(['run', 'Go.'])).stdout).to.equal('abcd\ne\n');
    expect((await world.harn(['run', 'fail'])).stderr).to.match(/abcd\se/);
    const { stdout, json } = await world.harn(['run', 'Go.', '--json']);
    expect({ text: json.text, hasControlCharacters: /\p{Cc}/u.test(stdout.trim()) }).to.eql({
      text,
      hasControlCharacters: false,
    });
  });

  it("uses the config's default adapter, and the user's binary", async () => {
    const world = createWorld();
    const path = installFake(
      world,
      { profile: { id: 'cursor', binary: 'other name' } },
      `say('Hi.'); end();`,
    );
    world.write('.harnery/config.jsonc', '{ "defaultAdapter": "cursor" }');
    world.write(
      `${world.home}/.config/harn/config.jsonc`,
      JSON.stringify({ adapters: { cursor: { binary: path } } }),
    );
    expect((await world.harn(['run', 'Go.', '--json'])).json).to.include({ adapter: 'cursor', text: 'Hi.' });
  });
});

describe('output through a pipe', () => {
  const big = () => fakeVendor(claudeCode, `await say('x'.repeat(4 << 20)); await end();`).world;
  const pipe = (world, args, reader, nodeFlags = '') =>
    world.run('bash', ['-c', `set -o pipefail; node ${nodeFlags} "$0" ${args} | ${reader}`, HARN]);

  it('survives a reader that stalls for a minute', async () => {
    const world = big();
    const reader = '(head -c 1; touch stalled; until [ -e waited ]; do sleep 0.05; done; cat)';
    const clock = new URL('../support/fast-clock.js', import.meta.url);
    const result = await pipe(world, 'run Go --json', reader, `--import '${clock}'`);
    expect({ code: result.code, text: parseReport(result).text.length }).to.eql({ code: 0, text: 4 << 20 });
  });

  for (const args of ['run Go --json', 'run Go', 'adapter bench cursor', '--help']) {
    it(`is quiet when head leaves "${args}" early`, async () => {
      expect(await pipe(big(), args, 'head -c 5')).to.include({ code: 0, stderr: '' });
    });
  }

  it('stops a streamed turn whose reader has left', async () => {
    const { world } = fakeVendor(claudeCode, `for (;;) { await say('More.'); await sleep(5); }`);
    const { stdout, stderr } = await pipe(world, 'run Go --stream', 'head -n 1');
    expect({ type: JSON.parse(stdout).type, stderr }).to.eql({ type: 'message', stderr: '' });
  });

  it('exits 2 when stdout cannot be written', async function () {
    if (!existsSync('/dev/full')) this.skip();
    const { code, stderr } = await createWorld().run('sh', [
      '-c',
      'node "$0" adapter list > /dev/full',
      HARN,
    ]);
    expect({ code, stderr }).to.eql({
      code: 2,
      stderr: 'Error: Cannot write: the disk is full.\nFree some space, then try again.\n',
    });
  });
});
