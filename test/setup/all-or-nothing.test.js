import { mkdirSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { filesUnder } from '../support/attest.js';
import { createWorld } from '../support/world.js';

const snapshot = (world) => ({ files: filesUnder(world.cwd), names: readdirSync(world.cwd).sort() });

describe('harn init, when something is broken', () => {
  it('puts every file back when its last write fails, also in a removal', async () => {
    const world = createWorld();
    world.write('.claude/settings.json', '{ "hooks": {} }');
    world.write('.git/hooks/pre-push', '#!/usr/bin/env python3\n', 0o755);
    const expectUndone = async (...flags) => {
      const before = snapshot(world);
      const { code, json } = await world.harn(['init', ...flags, '--json']);
      expect({ code, state: snapshot(world) }).to.eql({ code: 2, state: before });
      expect(json.error.message).to.match(/harn-gate-hook.*Nothing was changed/);
    };
    // A folder in a file's place stops root too.
    mkdirSync(world.path('.git/harn-gate-hook'));
    await expectUndone('--gate-hook');
    await world.harn(['init']);
    await expectUndone('--remove');
  });

  it('removes its hooks although the config does not parse, and keeps that config', async () => {
    const world = createWorld();
    await world.harn(['init', '--gate-hook']);
    world.write('.harnery/config.jsonc', '{ broken');
    const { code, stderr } = await world.harn(['init', '--remove']);
    expect({ code, left: world.git('ls-files', '--others', '--exclude-standard') }).to.eql({
      code: 0,
      left: '.harnery/config.jsonc',
    });
    expect(stderr).to.include('config.jsonc:1');
    expect(readdirSync(world.path('.git/hooks'))).not.to.include('pre-push');
  });
});
