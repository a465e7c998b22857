import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { DEFAULT_IDS } from '../support/built-in.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld, HARN } from '../support/world.js';

describe('the command line', () => {
  for (const [args, words] of [
    [['adaptr', 'list'], 'Did you mean "harn adapter list"?'],
    [['adapter', 'list', 'spare'], 'Unexpected argument: spare'],
    [['adapter', 'list', '--al'], 'Did you mean --all?'],
    [['rehearse', 'codex'], 'Did you mean "harn adapter rehearse"?'],
    [['--all', 'adapter', 'list'], 'Flags go after the command'],
    [['adapter', 'show'], '<id> An id'],
    [['run', '--compact=false'], '--compact takes no value'],
    [['run', '--no-subscription-only=1'], '--no-subscription-only takes no value'],
    [['adapter', 'new', '--json=true'], '--json takes no value'],
    [['audit', '--user', '--merge', 'a.json'], 'cannot also be provided when using --merge'],
    [['adapter'], 'harn adapter --help'],
    [[], 'harn --help'],
  ]) {
    it(`answers "${args.join(' ')} --json" with one usage error, and exit 2`, async () => {
      const world = createWorld({ git: false });
      const { code, json, stdout } = await world.harn([...args, '--json']);
      expect({ code, kind: json.kind, errorCode: json.error.code }).to.eql({
        code: 2,
        kind: 'error',
        errorCode: 'usage',
      });
      expect(stdout).to.include(JSON.stringify(words).slice(1, -1)).and.not.include(world.home);
    });
  }

  it('prints an error on stderr, with a stack trace only under DEBUG', async () => {
    const world = createWorld({ git: false });
    expect(await world.harn(['adapter', 'show', 'codx'])).to.include({
      code: 2,
      stdout: '',
      stderr: 'Error: Unknown adapter "codx".\nDid you mean "codex"?\n',
    });
    expect((await world.harn(['adapter', 'show', 'codx'], { env: { DEBUG: 'harn' } })).stderr).to.match(
      /^ +at /m,
    );
  });

  it('names a guide by a path that opens from any folder', async () => {
    const world = createWorld();
    const { stderr } = await world.harn(['test', world.write('a.harn.yaml', 'tests: 1')]);
    const [page] = /\S*docs\/guides\/test\.md/.exec(stderr);
    expect({ isAbsolute: page.startsWith('/'), exists: existsSync(page) }).to.eql({
      isAbsolute: true,
      exists: true,
    });
  });

  it('does not show flags that go together as a choice of one', async () => {
    const { stdout } = await createWorld({ git: false }).harn(['audit', '--help']);
    expect(stdout).to.include('[--user]').and.include('[--since <ref>]');
  });

  it('says why the command of a mock does not start', async () => {
    const world = createWorld({ vendors: true });
    const script = world.write('model.yaml', 'replies: [{ steps: [{ say: Hi }] }]');
    const said = async (program) => (await world.harn(['mock', '--script', script, '--', program])).stderr;
    expect(await said('./model.yaml')).to.include('it is not an executable file.\nUse chmod +x');
    expect(await said('./absent.sh')).to.include('Cannot start ./absent.sh: it is not there');
  });

  it('says nothing of the order of flags when a script is missing', async () => {
    const { stderr } = await createWorld({ git: false }).harn(['workflow', 'run']);
    expect(stderr).to.include('<script>').and.not.include('before');
  });

  it('says so when the current folder is gone', async () => {
    const world = createWorld({ git: false });
    const { code, stderr } = await world.run('sh', ['-c', 'rm -r "$PWD" && node "$0" adapter list', HARN]);
    expect(code).to.equal(2);
    expect(stderr).to.include('The current folder no longer exists.');
  });

  it('names a read-only file system as the cause', async function () {
    if (process.platform !== 'linux') this.skip();
    needsSandbox();
    const world = createWorld();
    const readOnly = ['--bind', '/', '/', '--ro-bind', world.cwd, world.cwd, '--dev', '/dev'];
    const confined = (...args) => world.run('bwrap', [...readOnly, ...args]);
    for (const args of [['init'], ['adapter', 'new', 'acme']])
      expect((await confined('node', HARN, ...args)).stderr).to.include('the file system is read-only');
  });

  it('loads the built-in adapters as oclif plugins', async () => {
    const world = createWorld({ git: false });
    const { stdout } = await world.harn(['plugins', '--core']);
    const { json } = await world.harn(['adapter', 'list', '--json']);
    expect(json.adapters.map(({ id }) => id)).to.eql(DEFAULT_IDS);
    for (const { plugin } of json.adapters) expect(stdout).to.include(plugin.name);
  });

  it('shows a profile, which for Cursor says that it was never run', async () => {
    const world = createWorld({ git: false });
    const { json } = await world.harn(['adapter', 'show', 'cursor', '--json']);
    expect({ id: json.id, verified: json.verified, effortValues: json.effortValues }).to.eql({
      id: 'cursor',
      verified: undefined,
      effortValues: [],
    });
    expect(json.note).to.include('never been run').and.include('--trust');
  });

  for (const args of ['adapter list --all', 'adapter show codex', 'adapter show cursor', 'adapter bench']) {
    it(`fits "${args}" in 80 columns, with no colour off a terminal`, async () => {
      const { stdout } = await createWorld({ git: false }).harn(args.split(' '));
      expect(stdout.split('\n').filter((line) => line.length > 80 || line.includes('\u001b'))).to.eql([]);
      expect(stdout).to.match(/cursor|codex/);
    });
  }
});
