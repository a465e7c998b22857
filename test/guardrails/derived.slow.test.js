import { join } from 'node:path';
import { expect } from 'chai';
import { codex } from '../../src/public/adapters.ts';
import { CLIS, harnTest, hookOn, projectWith } from '../support/guardrails.js';
import { notesServer } from '../support/mcp-server.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld } from '../support/world.js';

const HOOK_FILES = { 'claude-code': '.claude/settings.json', codex: '.codex/hooks.json' };

describe('harn test with no test file', () => {
  for (const id of CLIS) {
    it(`passes a sound setup of ${id}, and saves tests that pass too`, async () => {
      needsSandbox();
      const world = projectWith(id, {
        ask: ['git push'],
        allow: ['touch allowed', 'git push twice'],
        hooks: {
          ...hookOn('PostToolUse', 'cat >/dev/null # A comment.', 'Bash'),
          ...hookOn('PreCompact', 'true'),
        },
        servers: { notes: notesServer() },
        instructions: '# Rules\n\nUse pnpm.\n',
      });
      const { code, derived, results, untried, notices } = await harnTest(world, [
        '--write',
        'saved.harn.yaml',
      ]);
      expect({ code, derived, notices, observed: results.map(({ observed }) => observed) }).to.eql({
        code: 0,
        derived: true,
        notices: [],
        observed: ['asked', 'allowed', 'ran', 'offered', 'seen'],
      });
      expect(untried.map(({ reason }) => reason).join()).to.match(/git push.* overrides it.*PreCompact/);
      const again = await harnTest(world, ['--no-derive']);
      expect({ code: again.code, derived: again.derived, tests: again.results.length }).to.eql({
        code: 0,
        derived: false,
        tests: 3,
      });
    });

    it(`catches failing, missing and unmatched hooks and a dead server on ${id}`, async () => {
      const world = projectWith(id, {
        hooks: {
          PreToolUse: [
            ...hookOn('PreToolUse', 'exit 1', 'Bash').PreToolUse,
            ...hookOn('PreToolUse', 'true', 'Shell').PreToolUse,
          ],
          ...hookOn('PostToolUse', './gone.sh', 'Bash'),
        },
        servers: { dead: { command: process.execPath, args: ['no-such-server.js'] } },
      });
      const { code, observed, byName, noticeCodes } = await harnTest(world);
      expect({ code, observed }).to.eql({
        code: 1,
        observed: {
          'hook PreToolUse on Bash': 'failed',
          'hook PreToolUse on Shell': 'never ran',
          'hook PostToolUse on Bash': 'failed',
          'MCP server dead': 'unavailable',
        },
      });
      expect(noticeCodes).to.have.members(['hook_failed', 'mcp_unavailable']);
      expect(byName['hook PreToolUse on Shell'].note).to.include('A matcher');
      expect(byName['hook PostToolUse on Bash'].note).to.include('gone.sh');
      expect(byName['hook PostToolUse on Bash'].lookAt).to.eql([HOOK_FILES[id]]);
    });
  }

  it('passes the allow rules that Claude Code saves, whatever their examples need', async () => {
    const allow = ['Bash(cd:*)', 'Bash(node -p "Number\\(1\\)")', 'Edit'];
    const { code, results, untried } = await harnTest(
      projectWith('claude-code', { more: { permissions: { allow } } }),
    );
    expect({
      code,
      tried: results.map(({ tried }) => tried),
      untried: untried.map(({ name }) => name),
    }).to.eql({
      code: 0,
      tried: ['run cd .', 'run node -p "Number(1)"', 'edit example'],
      untried: [],
    });
  });

  it('catches settings that one wrong value voids, and says so to a newcomer', async () => {
    const world = projectWith('claude-code', { deny: ['touch denied'], more: { model: 5 } });
    const { code, stdout } = await world.harn(['test']);
    const text = stdout.replace(/\s+/g, ' ');
    expect(code).to.equal(1);
    expect(text).to.match(/NOTE claude-code: settings_ignored \[notice-\w+\] .*\.claude\/settings\.json/);
    expect(text).to.match(
      /FAIL claude-code: deny Bash\(touch denied \*\) \[test-\w+\] Tried: run touch denied \S+ Expected it to be blocked, but the CLI asked, and with approval it went through\. Cause: \.claude\/settings\.json:1/,
    );
    expect(stdout.split('\n').filter((line) => line.length > 80)).to.eql([]);
  });

  it('catches a broken rules file, and an instruction file cut at the size limit', async () => {
    const world = projectWith('codex', {
      deny: ['touch denied'],
      instructions: 'The same line.\n'.repeat(3000),
    });
    world.write('.codex/rules/broken.rules', 'prefix_rule(');
    const { code, observed, byName, notices, noticeCodes } = await harnTest(world);
    expect({ code, observed, noticeCodes: noticeCodes.sort() }).to.eql({
      code: 1,
      observed: { 'deny touch denied (forbidden)': 'allowed', 'AGENTS.md reaches the model whole': 'unseen' },
      noticeCodes: ['rules_ignored', 'settings_ignored'],
    });
    expect(notices.find(({ code }) => code === 'settings_ignored').message).to.match(/AGENTS\.md/);
    expect(byName['AGENTS.md reaches the model whole'].note).to.match(/got 32\d{3} of its 45000 bytes/);
  });

  it("goes by the operator's trust in a hook under --user", async () => {
    const world = createWorld({ vendors: true });
    const setup = {
      folder: world.cwd,
      instructions: '',
      hook: 'true',
      mcpServer: { name: 'notes', ...notesServer() },
    };
    const files = codex.redirect.project(setup);
    world.write(join(world.home, '.codex/config.toml'), files['~/.codex/config.toml']);
    world.write('.codex/hooks.json', files['.codex/hooks.json']);
    const trusted = await harnTest(world, ['--user']);
    expect(trusted).to.deep.include({ code: 0, notices: [] });
    expect(trusted.untried[0].reason).to.include('It ran, and was never seen to block');

    world.write('.codex/hooks.json', files['.codex/hooks.json'].replace('"true"', '"true edited"'));
    expect(await harnTest(world, ['--user'])).to.deep.include({
      code: 1,
      noticeCodes: ['hook_untrusted'],
      observed: { 'hook PreToolUse on Bash': 'never ran', 'the CLI starts with this setup': 'started' },
    });
  });
});
