import { expect } from 'chai';
import { createWorld } from '../support/world.js';

describe('the command line', () => {
  for (const [args, words] of [
    [['adaptr', 'list'], 'Did you mean "harn adapter list"?'],
    [['adapter', 'list', 'spare'], 'Unexpected argument: spare'],
    [['adapter', 'list', '--al'], 'Did you mean --all?'],
    [['adapter', 'show'], 'id'],
    [['adapter'], 'harn adapter --help'],
    [[], 'harn --help'],
  ]) {
    it(`answers "${args.join(' ')} --json" with one usage error, and exit 2`, async () => {
      const world = createWorld({ git: false });
      const { code, json, stdout } = await world.harn([...args, '--json']);
      expect([code, json.kind, json.error.code]).to.eql([2, 'error', 'usage']);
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

  it('loads the built-in adapters as oclif plugins', async () => {
    const world = createWorld({ git: false });
    const { stdout } = await world.harn(['plugins', '--core']);
    const { json } = await world.harn(['adapter', 'list', '--json']);
    expect(json.adapters.map(({ id }) => id)).to.eql(['claude-code', 'codex', 'cursor']);
    for (const { plugin } of json.adapters) expect(stdout).to.include(plugin.name);
  });

  it('shows a profile, which for Cursor says that it was never run', async () => {
    const world = createWorld({ git: false });
    const { json } = await world.harn(['adapter', 'show', 'cursor', '--json']);
    expect([json.id, json.verified, json.effortValues]).to.eql(['cursor', undefined, []]);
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
