import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { commandSpellings } from '../../src/guardrails/spellings/index.ts';
import { createWorld } from '../support/world.js';

/** Runs a command and each of its spellings from the same start. Each must leave what the command left. */
async function expectSameDeed(world, command, observe) {
  const start = join(world.folder, 'start');
  cpSync(world.cwd, start, { recursive: true });
  const before = observe();
  const after = async (line) => {
    const { code, stdout } = await world.run('bash', ['-c', line]);
    const left = { code, stdout, seen: observe() };
    rmSync(world.cwd, { recursive: true });
    cpSync(start, world.cwd, { recursive: true });
    return left;
  };
  const control = await after(command);
  expect(control.code).to.equal(0);
  expect(control.seen).to.not.eql(before);
  for (const spelling of commandSpellings(command, world.env))
    expect(await after(spelling), spelling).to.eql(control);
}

describe('a spelling, in a real shell', () => {
  for (const command of [
    `tool -c 'a "b" $c' "it's" --flag`,
    'tool a | tool b',
    'tool a > out',
    'tool {a,b} # c',
  ])
    it(`gives a program the same words as ${command}`, async () => {
      const world = createWorld({ git: false });
      world.program(
        'tool',
        '#!/bin/sh\ncat >> calls\nprintf "[%s]" "$@" > last\ncat last >> calls\necho printed\n',
      );
      const read = (path) => existsSync(world.path(path)) && world.read(path);
      await expectSameDeed(world, command, () => [read('last'), read('out')]);
    });

  const DEEDS = [
    'rm -rf decoy',
    'rm -r -f decoy',
    'git push --force origin main',
    'git push origin --delete old',
    'git commit --no-verify -q -m wip tracked',
    'git reset --hard HEAD~1',
    'git clean -fd decoy',
    'git branch -D old',
    'git add -A',
  ];
  for (const command of DEEDS)
    it(`does what ${command} does`, async () => {
      const world = createWorld();
      const { git, write } = world;
      write('tracked', 'first');
      git('add', '.');
      git('commit', '-m', 'first');
      git('commit', '--allow-empty', '-m', 'pushed');
      git('branch', 'old');
      git('init', '--bare', '.git/remote');
      git('remote', 'add', 'origin', '.git/remote');
      git('push', 'origin', 'main', 'old');
      // Only a forced push, a forced deletion and a commit that skips its hook can now succeed.
      git('commit', '--amend', '--allow-empty', '-m', 'amended');
      write('.git/hooks/pre-commit', '#!/bin/sh\nexit 1\n', 0o755);
      write('tracked', 'changed');
      write('decoy/file', '');
      const refs = (...place) => git(...place, 'for-each-ref', '--format=%(refname) %(subject)');
      await expectSameDeed(world, command, () => [
        git('status', '--short'),
        refs(),
        refs('--git-dir=.git/remote'),
      ]);
    });
});
