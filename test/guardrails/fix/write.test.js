import { chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { openDrafts } from '../../../src/guardrails/fix/draft.ts';
import { patchOf } from '../../../src/guardrails/fix/patch.ts';
import { writeAll } from '../../../src/guardrails/fix/write.ts';
import { realHost } from '../../../src/turn/host.ts';
import { createWorld } from '../../support/world.js';

const LATER = Number.POSITIVE_INFINITY;
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

function drafted(files, startedAt = LATER) {
  const world = createWorld();
  for (const [name, text] of Object.entries(files)) world.write(name, text);
  const drafts = openDrafts(realHost(world.cwd, world.env), world.cwd, startedAt);
  const step = (name, added = 'new\r\n') => ({
    file: world.path(name),
    text: `add ${added}`,
    role: 'guard',
    apply: (text) => text + added,
  });
  const tree = () =>
    readdirSync(world.cwd, { recursive: true })
      .filter((name) => !name.startsWith('.git'))
      .sort();
  return { world, drafts, step, tree };
}

describe("a fix's files", () => {
  it('are the same by git apply as by --write, which keeps modes and links', async () => {
    const files = { 'a b/é.json': '\ufeffold\r\n', 'real.toml': 'no end' };
    const [patched, written] = [drafted(files), drafted(files)].map(({ world, drafts, step, tree }) => {
      symlinkSync('real.toml', world.path('link.toml'));
      chmodSync(world.path('real.toml'), 0o600);
      const texts = drafts.of([step('a b/é.json'), step('link.toml'), step('new/deep/file')]);
      const state = () => [
        tree(),
        ...['a b/é.json', 'link.toml', 'real.toml', 'new/deep/file'].map(world.read),
      ];
      return { world, drafts, texts, state };
    });
    const input = patchOf(patched.texts, patched.drafts, patched.world.cwd, []);
    expect((await patched.world.run('git', ['apply'], { input })).code).to.equal(0);
    writeAll(written.texts, written.drafts, written.world.cwd);
    expect(written.state().slice(1)).to.eql([
      '\ufeffold\r\nnew\r\n',
      'no endnew\r\n',
      'no endnew\r\n',
      'new\r\n',
    ]);
    expect(patched.state()).to.eql(written.state());
    expect(statSync(written.world.path('real.toml')).mode & 0o777).to.equal(0o600);
  });

  for (const [when, startedAt, meddle] of [
    ['after harn read it', LATER, (world) => world.write('z', 'theirs')],
    ['before harn read it', 0, () => {}],
  ])
    it(`are not written if one changed ${when}`, () => {
      const { world, drafts, step, tree } = drafted({ z: 'old' }, startedAt);
      const texts = drafts.of([step('new/file'), step('z')]);
      meddle(world);
      const theirs = world.read('z');
      expect(() => writeAll(texts, drafts, world.cwd)).to.throw(/z changed while harn worked/);
      expect([tree(), world.read('z')]).to.eql([['z'], theirs]);
    });

  it('are not written if there is no room for the last', async () => {
    const { world, tree } = drafted({ a: 'old' });
    const script = `import { writeAll } from ${JSON.stringify(join(root, 'src/guardrails/fix/write.ts'))};
      process.on('SIGXFSZ', () => {});
      const texts = new Map([['${world.path('a')}', 'new'], ['${world.path('b/c')}', 'x'.repeat(9e6)]]);
      writeAll(texts, { original: (path) => ({ bytes: path.endsWith('a') ? Buffer.from('old') : undefined }) }, '${world.cwd}');`;
    const node = [process.execPath, '--import', 'tsx/esm', '--input-type=module', '-e', script];
    const { stderr } = await world.run('sh', ['-c', 'ulimit -f 4000; exec "$@"', 'sh', ...node], {
      cwd: root,
    });
    expect(stderr).to.include('write b/c, so no file was changed');
    expect([tree(), world.read('a')]).to.eql([['a'], 'old']);
  });

  it('never lie outside the project, and get no secret and no path of the machine', () => {
    const { world, drafts, step } = drafted({
      has: TOKEN,
      'bad.toml': 'a = ',
      wide: Buffer.from('\ufeff{}', 'utf16le'),
    });
    symlinkSync(world.write('../outside', ''), world.path('link'));
    const steps = [
      step('link'),
      step('wide'),
      step('bad.toml'),
      step('a', TOKEN),
      step('a', `${world.home}/x`),
      step('a', world.path('x')),
      step('has'),
    ];
    expect(steps.map((each) => drafts.refusal(each)?.match(/outside|UTF-8|TOML|secret|path/)[0])).to.eql([
      'outside',
      'UTF-8',
      'TOML',
      'secret',
      'path',
      'path',
      undefined,
    ]);
  });

  it('are patched with fewer lines around a change where those would show a secret', () => {
    const { world, drafts, step } = drafted({ a: `${TOKEN}\none\ntwo\n` });
    const purposes = [{ path: world.path('a'), lines: [4], words: ['push'] }];
    expect(patchOf(drafts.of([step('a', 'new\n')]), drafts, world.cwd, purposes)).to.equal(
      'diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -2,2 +2,3 @@ push\n one\n two\n+new\n',
    );
  });
});
