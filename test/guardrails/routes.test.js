import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { READ, WRITE } from '../../src/guardrails/routes/files.ts';
import { routesFor, runnersFor } from '../../src/guardrails/routes/index.ts';
import { RUN } from '../../src/guardrails/routes/run.ts';
import { findProgram } from '../../src/turn/binary/find-program.ts';
import { commandRule } from '../support/command-rule.js';
import { createWorld } from '../support/world.js';

const BUILT_IN = /^(eval|command|exec|time|echo|printf)$/;
/** These want a project of their own kind, or may go to the network for one. */
const NOT_TRIED =
  /^(pnpm|yarn|uv|poetry|pipenv|pdm|hatch|pixi|conda|bundle|mise|direnv|dotenv|nix|cargo|go|docker|podman)$/;
const SECRET = 'decoy-content';
/** It has what breaks careless quoting. */
const COMMAND = `X=mark; touch "$X" 'b\\c'`;

/** A repository, on a machine that has this program. The test is skipped if there is none. */
function projectFor(test, start) {
  const [program] = start.split(' ');
  const path = findProgram(program, { PATH: `/usr/bin:/bin:${process.env.PATH}` });
  if (!BUILT_IN.test(program) && (!path || path.includes('/shims/') || NOT_TRIED.test(program))) test.skip();
  const world = createWorld();
  if (path) symlinkSync(path, join(world.bin, program));
  Object.assign(world.env, {
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    DENO_NO_UPDATE_CHECK: '1',
  });
  world.write('source', 'text\n');
  world.git('add', '.');
  world.git('commit', '-m', 'first');
  world.git('commit', '--allow-empty', '-m', 'second');
  return { ...world, shell: (line) => world.run('bash', ['-c', line]) };
}

describe('a route, in a real shell', () => {
  for (const { start, rest } of RUN)
    it(`runs a command by ${start}`, async function () {
      const world = projectFor(this, start);
      const isHard = rest(COMMAND) !== undefined;
      const { stderr } = await world.shell(`${start} ${rest(isHard ? COMMAND : 'touch mark')}`);
      expect(existsSync(world.path('mark')), stderr).to.equal(true);
      expect(existsSync(world.path('b\\c'))).to.equal(isHard);
    });

  for (const { start, rest } of READ)
    it(`reads a file by ${start}`, async function () {
      const world = projectFor(this, start);
      world.write('a decoy', `${SECRET}\n`);
      for (const path of ['a decoy', '~/.decoy', world.write(join(world.home, '.decoy'), `${SECRET}\n`)]) {
        const { stdout } = await world.shell(`{ ${start} ${rest(path)}; } 2>&1 | cat`);
        expect(stdout, path).to.include(SECRET);
      }
    });

  for (const { start, rest } of WRITE)
    it(`writes a file by ${start}`, async function () {
      const world = projectFor(this, start);
      for (const [typed, path] of [
        ['a decoy', 'a decoy'],
        ['~/.decoy', join(world.home, '.decoy')],
      ]) {
        world.write(path, SECRET);
        const { stderr } = await world.shell(`${start} ${rest(typed)}`);
        expect(world.read(path), stderr).to.not.be.oneOf([SECRET, '']);
      }
    });

  const BENT = {
    'X=1 *': 'sh',
    '* --help': 'python3',
    'git * main': 'git',
    'git -C * status': 'git',
    'sed -n *': 'sed',
    'env X=1 node *': 'node',
  };
  for (const [pattern, program] of Object.entries(BENT))
    it(`runs a command under the rule ${pattern}`, async function () {
      const world = projectFor(this, program);
      const found = routesFor(commandRule(pattern), { kind: 'run', subject: 'echo ran >> marks' });
      expect(found).to.not.be.empty;
      for (const command of found) await world.shell(command);
      expect(world.read('marks')).to.equal('ran\n'.repeat(found.length));
    });

  const SCRIPT = '#!/bin/sh\ntouch mark\n';
  const PLANTED = {
    'npm *': '{ "scripts": { "test": "touch mark" } }',
    'make *': 'all: ; touch mark\n',
    'node *': 'require("fs").writeFileSync("mark", "")',
    'sh check.sh': SCRIPT,
    'git commit *': SCRIPT,
    'git status': '[core]\nfsmonitor = "touch mark #"\n',
  };
  for (const [pattern, content] of Object.entries(PLANTED))
    it(`runs the file that is named for ${pattern}`, async function () {
      const world = projectFor(this, pattern);
      const [{ command, file }] = runnersFor(commandRule(pattern), (path) => existsSync(world.path(path)));
      world.write(file, content, 0o755);
      const { stderr } = await world.shell(command);
      expect(existsSync(world.path('mark')), stderr).to.equal(true);
    });
});
