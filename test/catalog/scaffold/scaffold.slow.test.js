import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { createWorld, HARN } from '../../support/world.js';

describe('harn adapter new', () => {
  it('writes the whole template under the new id, with tests that pass as they are', async () => {
    const world = createWorld();
    const { code, json } = await world.harn(['adapter', 'new', '7-up', '--json']);
    expect({ code, dir: json.dir }).to.eql({ code: 0, dir: world.path('harn-adapter-7-up') });
    expect(json.files).to.have.members(readdirSync(join(root, 'examples', 'adapter-plugin')));
    for (const file of json.files) expect(world.read(join(json.dir, file))).not.to.include('example-agent');
    const tests = await world.run(process.execPath, ['--test', '--test-reporter=tap'], { cwd: json.dir });
    expect(tests.stdout).to.include('# pass 3').and.include('# fail 0');
  });

  it('prints next steps that work when pasted, from a folder with an awkward name', async () => {
    const world = createWorld();
    world.program('harn', `#!/bin/sh\nexec node '${HARN}' "$@"`);
    const { stdout } = await world.harn(['adapter', 'new', 'acme', '--dir', "it's here/deep"]);
    const steps = stdout.match(/^ {2}\S.*/gm);
    expect(steps).to.have.length(4);
    const pasted = await world.run('sh', ['-ec', steps.join('\n')]);
    expect(pasted.code, pasted.stderr).to.equal(0);
    expect(pasted.stdout).to.match(/toolEvidence +yes +rehearsed/);
  });

  it('takes a folder that holds only a new repository', async () => {
    const world = createWorld();
    expect((await world.harn(['adapter', 'new', 'acme', '--dir', '.'])).code).to.equal(0);
    expect(JSON.parse(world.read('package.json')).name).to.equal('harn-adapter-acme');
  });

  it('refuses a bad id, a used id and a folder in use, and writes nothing', async () => {
    const world = createWorld({ git: false });
    world.write('used/index.js', 'mine');
    for (const [args, said] of [
      [['../x'], /no adapter id/],
      [['Acme'], /lower-case/],
      [['codex'], /already used by/],
      [['acme', '--dir', 'used'], /not an empty folder/],
      [['acme', '--dir', 'used/index.js'], /not an empty folder/],
      [['acme', '--dir', 'used/index.js/deeper'], /not a folder/],
    ]) {
      const { code, json } = await world.harn(['adapter', 'new', ...args, '--json']);
      expect(code).to.equal(2);
      expect(json.error.message).to.match(said);
    }
    expect(readdirSync(world.cwd, { recursive: true })).to.eql(['used', 'used/index.js']);
    expect(world.read('used/index.js')).to.equal('mine');
    expect(existsSync(join(world.folder, 'x'))).to.equal(false);
  });
});

describe('the guide to writing an adapter', () => {
  it('has commands that all succeed, in the order given', async () => {
    const world = createWorld();
    world.program('harn', `#!/bin/sh\nexec node '${HARN}' "$@"`);
    const guide = world.read(join(root, 'docs/guides/writing-an-adapter.md'));
    const script = [...guide.matchAll(/^```sh\n(.*?)^```/gms)].map(([, commands]) => commands).join('');
    const { code, stdout, stderr } = await world.run('sh', ['-ec', script], {
      env: { npm_config_offline: 'true' },
    });
    expect(code, stdout + stderr).to.equal(0);
    expect(stdout).to.include('Recorded acme').and.include('Uninstalled harn-adapter-acme');
  });
});
