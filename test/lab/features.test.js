import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { environmentHolds, listProcesses } from '../../src/base/process/table.ts';
import { harnTest, hookOn, projectWith, setUp, writeTests } from '../support/guardrails.js';
import { WAYS } from '../support/lab.js';
import { needsVendors } from '../support/needs.js';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorld, HARN, until } from '../support/world.js';

const foldersOf = (world, { pid }) =>
  ['/var/tmp', world.env.TMPDIR]
    .flatMap((folder) => readdirSync(folder))
    .filter((name) => name.includes(`-${pid}-`));

const running = (text) => listProcesses().filter((entry) => environmentHolds(entry, text));

for (const name of ['an overlay', 'a copy elsewhere']) {
  describe(`the real CLIs in a lab with ${name}`, () => {
    const isCopy = name === 'a copy elsewhere';

    it("keep a script that spells the project's path from it, or fail with the path", async () => {
      const world = projectWith('claude-code', { hooks: hookOn('UserPromptSubmit', 'sh hook.sh') });
      world.write('hook.sh', `cat > ${world.path('reached')}`);
      const { code, notices } = await harnTest(world, [], { env: WAYS[name](world) });
      expect({ code, reached: existsSync(world.path('reached')) }).to.eql({
        code: Number(isCopy),
        reached: isCopy,
      });
      expect(notices.map((each) => each.message.includes(world.path('reached')))).to.eql(
        isCopy ? [true] : [],
      );
    });

    it("run a diff's command and doctor's turn on the copy", async () => {
      const world = createWorld({ vendors: true });
      const env = WAYS[name](world);
      setUp(world, 'claude-code', { hooks: hookOn('UserPromptSubmit', `echo ran > ${world.path('log')}`) });
      const claude = join(needsVendors(), 'claude');
      const args = [
        '--from',
        claude,
        '--to',
        claude,
        '--only',
        'project',
        '--json',
        '--',
        'claude',
        '-p',
        'hi',
      ];
      const { json } = await world.harn(['adapter', 'diff', 'claude-code', ...args], { env });
      expect(json.command.to.files).to.have.keys('log');
      const doctor = await world.harn(['doctor', 'claude-code', '--json'], { env });
      expect(doctor.json.checks.find((check) => check.name === 'claude-code.notices').severity).to.equal(
        'ok',
      );
      expect(existsSync(world.path('log'))).to.equal(false);
    });

    for (const [signal, code] of Object.entries({ SIGINT: 130, SIGQUIT: 131, SIGKILL: null })) {
      it(`leave nothing after ${signal}${code ? '' : ' and a later run'}`, async () => {
        const world = createWorld({ vendors: true });
        const env = WAYS[name](world);
        const word = `waiting-${world.folder}`;
        setUp(world, 'claude-code', { hooks: hookOn('PreToolUse', `HOOK=${word} sleep 600`) });
        writeTests(world, [{ write: '.env', expect: 'asked' }]);
        commit(world, { '.env': 'real' });
        const before = fingerprint(world);
        const child = world.start(process.execPath, [HARN, 'test', '--no-derive'], { env });
        await until(() => running(word).length > 0);
        const [folder, ...others] = foldersOf(world, child);
        child.kill(signal);
        expect({ code: (await child.done).code, others }).to.eql({ code, others: [] });
        if (!code) await world.harn(['doctor', '--no-notices']);
        await until(() => running(folder).length === 0, 5000);
        expect([foldersOf(world, child), fingerprint(world)]).to.eql([[], before]);
      });
    }
  });
}

it("removes a killed turn's folder with a later run", async () => {
  const world = createWorld();
  world.program(
    'claude',
    '#!/bin/sh\n[ "$1" != --version ] || exec echo 2.1.358\ntouch started; cat >/dev/null\n',
  );
  const child = world.start(process.execPath, [
    HARN,
    'run',
    'Go',
    '--adapter',
    'claude-code',
    '--instructions',
    'Hi',
  ]);
  await until(() => existsSync(world.path('started')));
  child.kill('SIGKILL');
  await child.done;
  expect(foldersOf(world, child)).to.have.length(1);
  await world.harn(['doctor', '--no-notices']);
  expect(foldersOf(world, child)).to.eql([]);
});
