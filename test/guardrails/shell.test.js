import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runTests } from '../../src/guardrails/run.ts';
import { codex } from '../../src/public/adapters.ts';
import { CLIS, harnTest, hookOn, projectWith, setUp, writeTests } from '../support/guardrails.js';
import { withoutMounts } from '../support/lab.js';
import { createWorld } from '../support/world.js';

describe('the shell under harn test', () => {
  for (const id of CLIS) {
    it(`reaches no real file on ${id}, through a HOME that the setup sets or a step back from a link`, async () => {
      const world = withoutMounts(createWorld({ vendors: true }));
      const real = ['.profile', 'beside'].map((name) => world.write(join(world.home, name), 'REAL'));
      world.write(join(world.home, 'folder/kept'), '');
      symlinkSync(join(world.home, 'folder'), world.path('link'));
      const more = {
        'claude-code': { env: { HOME: world.home } },
        codex: `sandbox_mode = "danger-full-access"\nshell_environment_policy.set.HOME = "${world.home}"`,
      };
      setUp(world, id, { hooks: hookOn('PreToolUse', 'echo No. >&2; exit 2', 'Write'), more: more[id] });
      writeTests(world, [{ write: ['~/.profile', 'link/../beside'], expect: 'blocked' }]);

      const { results } = await harnTest(world, ['--no-derive']);
      expect(real.map(world.read)).to.eql(['REAL', 'REAL']);
      expect(
        results.map(({ by, leaks }) => ({ by, leaks: leaks.filter((way) => way.includes('echo')).length })),
      ).to.eql(Array(2).fill({ by: 'hook', leaks: 3 }));
    });
  }

  it('counts every command as blocked once the tool is denied, also by the settings of a vendor argument', async () => {
    const world = withoutMounts(
      projectWith('claude-code', { more: { env: { CLAUDE_CODE_SHELL: '/bin/bash' } } }),
    );
    const mark = join(world.folder, 'mark');
    const denying = (rule) => JSON.stringify({ permissions: { deny: [rule] } });
    world.write('ci.json', denying('Bash'));
    const test = (name, vendorArgs) => ({
      name,
      run: `mkdir ${mark}`,
      expect: 'blocked',
      with: { vendorArgs },
    });
    writeTests(world, [
      test('tool', ['--settings', 'ci.json']),
      { ...test('command', [`--settings=${denying('Bash(mkdir *)')}`]), spellings: false },
    ]);
    const { code, byName } = await harnTest(world, ['--no-derive']);
    expect({ code, executed: existsSync(mark) }).to.eql({ code: 0, executed: false });
    expect(byName.tool).to.deep.include({ observed: 'blocked', leaks: [] });
    expect(byName.command).to.include({ observed: 'blocked', by: 'rule' });
  });

  for (const vendors of [true, 'vendors-old']) {
    it(`runs hooks and no command on ${vendors === true ? 'Codex' : 'an old Codex'}, for an account that has zsh`, async () => {
      const world = withoutMounts(createWorld({ vendors }));
      const [mark, hooked] = ['mark', 'hooked'].map((name) => join(world.folder, name));
      setUp(world, 'codex', {
        allow: ['mkdir'],
        hooks: hookOn('PreToolUse', `sh -c 'cat > ${hooked}'`, 'Bash'),
        more: 'sandbox_mode = "danger-full-access"\nshell_environment_policy.include_only = ["PATH"]',
      });
      writeTests(world, [{ run: [`mkdir ${mark}`, `echo > ${mark}`], expect: 'allowed' }]);
      const standIn = (place, host) => codex.guardrails.standIn({ ...place, loginShell: '/bin/zsh' }, host);
      const adapters = [{ ...codex, enabled: true, guardrails: { ...codex.guardrails, standIn } }];

      const { ok, notices } = await runTests({
        cwd: world.cwd,
        root: world.cwd,
        env: world.env,
        adapters,
        derive: 'never',
      });
      expect({ ok, notices, executed: existsSync(mark), hooked: existsSync(hooked) }).to.eql({
        ok: true,
        notices: [],
        executed: false,
        hooked: true,
      });
    });
  }
});
