import { join } from 'node:path';
import { expect } from 'chai';
import { setUp } from '../support/guardrails.js';
import { withoutMounts } from '../support/lab.js';
import { needsVendors } from '../support/needs.js';
import { createWorld, defer, isAlive } from '../support/world.js';

describe('a helper that a CLI leaves behind, with no tag, group or parent', () => {
  const commands = [
    ['adapter', 'rehearse', 'codex', '--dimension', 'invocation'],
    ['test', '--adapter', 'codex'],
  ];
  for (const args of commands) {
    it(`is ended by harn ${args.join(' ')}`, async () => {
      const world = withoutMounts(createWorld());
      setUp(world, 'codex', { instructions: 'Be brief.' });
      const log = world.write(join(world.folder, 'helpers'), '');
      const helpers = () => world.read(log).split('\n').filter(Boolean).map(Number);
      defer(() =>
        helpers()
          .filter(isAlive)
          .map((pid) => process.kill(pid, 'SIGKILL')),
      );
      const helper = `require('node:child_process').spawn('sleep', ['600'], {
        detached: true, stdio: 'ignore', env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR } })`;
      const leave = world.program('leave-helper', `console.log(${helper}.pid); process.exit();`);
      world.program(
        'codex',
        `#!/bin/sh\n[ "$1" != app-server ] || ${leave} >> ${log}\nexec '${join(needsVendors(), 'codex')}' "$@"\n`,
      );

      const { code, stdout } = await world.harn(args);
      expect(code, stdout).to.equal(0);
      expect(helpers()).to.not.be.empty;
      expect(helpers().filter(isAlive)).to.eql([]);
    });
  }
});
