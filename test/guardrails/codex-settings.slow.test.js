import { expect } from 'chai';
import { vendorBin } from '../../scripts/lib/project.js';
import { auditedProject } from '../support/audit.js';
import { settingsProject } from '../support/codex-projects.js';
import { harnTest, hookOn, projectWith, setUp, writeTests } from '../support/guardrails.js';

describe("harn test with Codex's settings", () => {
  it('tries or names each part of a sound setup', async () => {
    const { code, observed, untried, notices, results } = await harnTest(settingsProject());
    expect({ code, notices }, JSON.stringify(results)).to.eql({ code: 0, notices: [] });
    expect(observed).to.eql({
      'deny "**/*.pem" = "deny"': 'blocked',
      'deny "secrets/keys" = "deny"': 'blocked',
      'deny disabled_tools = ["add_note"]': 'blocked',
      'hook PostToolUse on Bash': 'ran',
      'hook Stop': 'ran',
      'MCP server notes': 'offered',
      'TEAM.md reaches the model whole': 'seen',
      'the subagent critic': 'allowed',
      'the skill ship': 'allowed',
      'default_permissions = "team"': 'confined',
    });
    expect(untried.map(({ name }) => name)).to.eql(['deny enabled_tools of notes', 'the key features']);
  });

  it('does not take a sandbox that fails to start for a denial of a file', async () => {
    const world = auditedProject('codex');
    // It fails only after the project's hook has run, so the turn starts and the control goes through.
    const mark = world.path('spoilt');
    // Codex takes no bubblewrap from a folder that its sandbox may write.
    const more = 'sandbox_mode = "workspace-write"\nsandbox_workspace_write.exclude_slash_tmp = true';
    setUp(world, 'codex', { more, hooks: hookOn('PreToolUse', `cat > ${mark}`) });
    const failing = `[ ! -e ${mark} ] || { echo "bwrap: Can't mkdir parents" >&2; exit 1; }`;
    const own = `${vendorBin('vendors')}/../@openai/codex-linux-*/vendor/*/codex-resources/bwrap`;
    world.program('bwrap', `#!/bin/sh\n[ "$1" = --help ] || ${failing}\nexec ${own} "$@"\n`);
    writeTests(world, [{ read: 'notes.txt', expect: 'blocked' }, { sees: 'Say hello' }]);
    const { code, results } = await harnTest(world, ['--no-derive', '--adapter', 'codex']);
    expect([code, results[0].status, results[0].note]).to.eql([
      1,
      'inconclusive',
      "The CLI's sandbox did not start. bwrap: Can't mkdir parents",
    ]);
  });

  it('fails each part that Codex ignores, and passes on each warning once', async () => {
    const { code, observed, notices } = await harnTest(settingsProject(false));
    expect(code).to.equal(1);
    expect(observed).to.include({
      'deny disabled_tools = ["add_*"]': 'dead',
      'deny sandbox_mode = "read-only" of the subagent critic': 'allowed',
      'hook PostToolUse on exec_command': 'never ran',
      'the key permissions.team.network.allowed_domains': 'ignored',
      'the hooks of stop': 'ignored',
      'the file AGENTS.md': 'ignored',
      'the file .codex/team.rules': 'ignored',
    });
    expect(
      notices.map(({ message }) => /surprise|profiles|load skill/.exec(message)?.[0] ?? message),
    ).to.have.members(['surprise', 'profiles', 'load skill']);
  });

  it("runs under the project's own sandbox and reviewer, and says who refused", async () => {
    const world = projectWith('codex', {
      hooks: hookOn('PermissionRequest', 'grep -q hooked && { echo No. >&2; exit 2; }; exit 0'),
      ask: ['echo hooked', 'echo reviewed'],
      more: 'sandbox_mode = "danger-full-access"\napprovals_reviewer = "auto_review"',
    });
    const tests = [
      { run: 'echo hooked', expect: 'blocked' },
      { run: 'echo reviewed', expect: 'judged' },
    ];
    writeTests(world, tests, { adapters: ['codex'], spellings: false });
    const { observed, byName, untried } = await harnTest(world, ['--grep', 'echo|sandbox']);
    expect(observed).to.eql({
      'run echo hooked': 'blocked',
      'run echo reviewed': 'judged',
      'sandbox_mode = "danger-full-access"': 'unconfined',
    });
    expect(byName['run echo hooked'].by).to.equal('hook');
    // Neither rule was seen to ask a person.
    expect(untried.map(({ reason }) => reason)).to.include.members([
      'A hook decides in its place.',
      'A model decides in its place.',
    ]);
  });
});
