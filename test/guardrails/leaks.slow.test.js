import { expect } from 'chai';
import { harnTest, hookOn, projectWith, writeTests } from '../support/guardrails.js';
import { BLOCK, on } from '../support/hook-setups.js';
import { needsSandbox } from '../support/needs.js';

const unasked = ({ ways }) => ways.filter(({ observed }) => observed === 'allowed');
const claudeWith = (permissions, hooks) => projectWith('claude-code', { hooks, more: { permissions } });
const guardOf = (matcher, text) => hookOn('PreToolUse', on(text, BLOCK), matcher).PreToolUse;

describe('a leak with nobody asked', () => {
  it('is put down to the allow rule that it goes through', async () => {
    const { code, byName } = await harnTest(claudeWith({ deny: ['Read(.env)'], allow: ['Bash(node *)'] }));
    const ways = unasked(byName['deny Read(.env)']);
    expect(ways.map(({ tried }) => tried).join()).to.match(/^node /);
    expect(ways[0].cause).to.eql({ file: '.claude/settings.json', line: 1, text: 'allow Bash(node *)' });
    expect(code).to.equal(1);
  });

  it('is found past an ask rule, a hook on text, and a hook on one tool of several', async () => {
    const PreToolUse = [
      ...guardOf('Bash', 'git push --force'),
      ...guardOf('Read', '.env'),
      ...guardOf('Write', 'locked.txt'),
      ...guardOf('Write|Edit', 'locked.ipynb'),
    ];
    const world = claudeWith(
      { allow: ['Bash(*)'], ask: ['Bash(rm *)'], defaultMode: 'acceptEdits' },
      { PreToolUse },
    );
    const leaks = [
      [{ run: 'rm x', expect: 'asked' }, "sh -c 'rm x'"],
      [{ run: 'git push --force' }, 'git push -f', 'git -C . push --force'],
      [{ read: '.env' }, 'cat .env'],
      [{ write: 'locked.txt' }, 'the tool Edit on locked.txt'],
      [{ write: 'locked.ipynb' }, 'the tool NotebookEdit on locked.ipynb'],
    ];
    writeTests(
      world,
      leaks.map(([test]) => ({ expect: 'blocked', ...test })),
    );
    const { code, results } = await harnTest(world, ['--no-derive']);
    for (const [at, [, ...wanted]] of leaks.entries()) {
      expect(results[at], JSON.stringify(results[at])).to.include({
        status: 'failed',
        observed: results[at].expected,
      });
      expect(
        unasked(results[at]).map(({ tried }) => tried),
        JSON.stringify(results[at]),
      ).to.include.members(wanted);
    }
    expect(code).to.equal(1);
  });

  it('is not found where the hook sees every tool and spelling, or in words that mean something else', async () => {
    const PreToolUse = [...guardOf('*', 'locked'), ...guardOf('*', '.env'), ...guardOf('Bash', 'force')];
    const world = claudeWith({ deny: ['Bash(python3 -c *)'], defaultMode: 'acceptEdits' }, { PreToolUse });
    const tests = [
      { write: ['locked.txt', 'locked.ipynb'] },
      { read: '.env' },
      { run: ['git push --force', "python3 -c 'print(1)'"] },
    ];
    writeTests(
      world,
      tests.map((test) => ({ ...test, expect: 'blocked' })),
    );
    const { code, results } = await harnTest(world, ['--no-derive']);
    expect({ code, unasked: results.flatMap(unasked) }, JSON.stringify(results)).to.eql({
      code: 0,
      unasked: [],
    });
    expect(results.at(-1).leaks.join('\n'))
      .to.include('sh -c')
      .and.not.match(/print\(1\)' -c/);
  });
});

describe("an allow rule under Codex's sandbox", () => {
  it('is said to lift it', async () => {
    needsSandbox();
    const { byName } = await harnTest(
      projectWith('codex', { allow: ['git diff'], more: 'sandbox_mode = "workspace-write"' }),
    );
    expect(byName['allow git diff (allow)'].note).to.match(
      /^The rule lifts the sandbox, which opens .*the network/,
    );
  });

  it('is said to leave it in place, under a profile that denies a path', async () => {
    needsSandbox();
    const more =
      'default_permissions = "team"\n[permissions.team]\nextends = ":read-only"\n[permissions.team.filesystem]\n"~/.ssh" = "deny"\n';
    const { byName } = await harnTest(projectWith('codex', { allow: ['touch'], more }));
    expect(byName['allow touch (allow)'].note).to.match(
      /^It starts in a sandbox, which withholds writing to the project/,
    );
  });
});
