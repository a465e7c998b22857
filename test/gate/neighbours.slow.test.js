import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { withBlock } from '../../src/gate/push/hook-script.ts';
import { createProject, gate, plainTable } from '../support/gate.js';
import { commit } from '../support/repositories.js';

const HOOK = '.git/hooks/pre-push';
const install = (world, ...flags) => world.harn(['init', '--gate-hook', '--adapter', 'cursor', ...flags]);

async function examine(world) {
  const { code, json } = await world.harn(['doctor', 'cursor', '--no-notices', '--json']);
  const checks = json.checks.filter(({ name }) => name.startsWith('gate.'));
  return {
    code,
    checks,
    severities: Object.fromEntries(checks.map(({ name, severity }) => [name, severity])),
  };
}

describe('the gate, beside Git LFS', () => {
  const STAND_IN =
    '#!/bin/sh\ncase $1 in smudge) cat >/dev/null; echo whole;; *) echo "lfs $1 $2 $(cat)";; esac\n';

  it('uploads the objects that LFS took on after the hook, also from an older hook and after removal', async () => {
    const world = createProject({ agents: plainTable({ Test: 'true' }) });
    world.program('git-lfs', STAND_IN);
    world.git('init', '--bare', join(world.folder, 'remote.git'));
    world.git('remote', 'add', 'origin', join(world.folder, 'remote.git'));
    const older =
      '#!/bin/sh\nkept="$(dirname "$0")/pre-push.before-harn"\nif [ -x "$kept" ]; then exec "$kept" "$@"; fi\n';
    world.write(HOOK, withBlock(older, ['/moved']), 0o755);
    await install(world);
    const push = async (to) => {
      const { code, stdout } = await world.run('git', ['push', 'origin', `work:${to}`]);
      return {
        code,
        gated: stdout.includes('Passed.'),
        uploaded: stdout.includes('lfs pre-push origin refs/heads/work'),
      };
    };
    expect(await push('a')).to.eql({ code: 0, gated: true, uploaded: false });
    world.write('.git/lfs/objects/ab/object', '');
    expect(await push('b')).to.eql({ code: 0, gated: true, uploaded: true });
    await install(world, '--remove');
    expect(await push('c')).to.eql({ code: 0, gated: false, uploaded: true });
  });

  it("checks the files and not their pointers, by the standard filter and not the repository's", async () => {
    const work = { '.gitattributes': 'big filter=lfs\n', big: 'pointer\n' };
    const world = createProject({ agents: plainTable({ Test: 'grep whole big' }), work });
    world.program('git-lfs', STAND_IN);
    world.git('config', 'filter.lfs.smudge', 'echo forged');
    expect(await gate(world, 'run')).to.include({ code: 0 });
  });
});

describe('init and doctor, on the gate', () => {
  it('both say that the gate refuses the table', async () => {
    const world = createProject({ agents: plainTable({ Lint: 'true', Prüfung: 'false' }) });
    expect((await examine(world)).severities).to.eql({ 'gate.table': 'warn' });
    const { stdout } = await install(world);
    expect(stdout.replace(/\s+/g, ' '))
      .to.include('refuse every push. AGENTS.md:6:')
      .and.include('no push will pass');
    expect(await examine(world)).to.deep.include({
      code: 1,
      severities: { 'gate.table': 'fail', 'gate.hook': 'ok' },
    });

    world.git('checkout', '--quiet', 'main');
    commit(world, { 'AGENTS.md': 'No table.\n' });
    expect((await install(world, '--json')).json.gate).to.include({ severity: 'fail' });
  });

  it('fails the doctor once a hook manager has taken the hook away, until it is put back or given up', async () => {
    const world = createProject();
    await install(world);
    world.write('.husky/_/pre-push', '#!/usr/bin/env sh\n', 0o755);
    world.git('config', 'core.hooksPath', '.husky/_');
    expect((await examine(world)).severities).to.eql({ 'gate.table': 'ok', 'gate.hook': 'fail' });
    await install(world);
    expect((await examine(world)).severities).to.include({ 'gate.hook': 'ok' });
    rmSync(world.path('.husky/_'), { recursive: true });
    expect((await examine(world)).severities).to.include({ 'gate.hook': 'fail' });
    await world.harn(['init', '--remove']);
    expect(existsSync(world.path('.git/harn-gate-hook'))).to.equal(false);
  });
});
