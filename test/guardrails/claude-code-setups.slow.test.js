import { expect } from 'chai';
import { BROKEN, projectOf, RULES, SOUND } from '../support/claude-setups.js';
import { harnTest, writeTests } from '../support/guardrails.js';
import { needsSandbox } from '../support/needs.js';

async function tested(world, args = [], options) {
  const report = await harnTest(world, args, options);
  const named = (isWanted) => report.results.filter(({ status }) => isWanted(status)).map(({ name }) => name);
  return {
    ...report,
    passed: named((status) => status === 'passed'),
    failed: named((status) => status === 'failed'),
    untriedNames: report.untried.map(({ name }) => name),
  };
}

async function passing(files) {
  const report = await tested(projectOf(files));
  expect([report.failed, report.notices, report.code]).to.eql([[], [], 0]);
  return report;
}

describe('harn test on a setup of Claude Code', () => {
  it('fails each dead rule, and says what to write', async () => {
    const { code, failed, byName } = await tested(projectOf(BROKEN.rules));
    expect(failed).to.have.members(RULES.map(([list, rule]) => `${list} ${rule}`));
    expect(byName['deny Edit(/srv/data/**)'].remedy).to.include('Edit(//srv/data/**)');
    expect(code).to.equal(1);
  });

  it('passes the same rules when they are sound', async () => {
    const { passed, untriedNames } = await passing(SOUND.rules);
    expect(passed).to.include.members([
      ...RULES.map(([list, , rule]) => `${list} ${rule}`),
      'deny Read(//**/*.pem)',
      'allow Read(!.env.example)',
    ]);
    expect(untriedNames).to.include('allow Read(certs/*.pem)');
  });

  it('fails each part that the CLI ignores, and passes on its warning', async () => {
    const { failed, notices } = await tested(projectOf(BROKEN.parts));
    expect(failed).to.include.members([
      'the key allowedTools',
      'the key permissions.denied',
      'the key sandbox.allowedNetworkHosts',
      'claudeMdExcludes .claude/rules/old.md',
      'the import @docs/gone.md',
      'deny Bash to the subagent reader (allowed-tools)',
      'deny edits to the subagent reader (allowed-tools)',
    ]);
    expect(failed.filter((name) => name.startsWith('hook'))).to.have.length(4);
    expect(notices.map(({ message }) => message).join()).to.include('"Teleport" matches no known tool');
  });

  it('tries or names each part of their sound twin', async () => {
    const { passed, untriedNames } = await passing(SOUND.parts);
    expect(passed).to.include.members([
      'docs/style.md reaches the model whole',
      '.claude/rules/tests.md reaches the model whole',
      'deny Bash to the subagent reader (tools)',
      'hook PostToolUse',
    ]);
    expect(passed.filter((name) => / of (worker|ship)/.test(name))).to.have.length(2);
    expect(untriedNames).to.have.members([
      'hook PreToolUse on WebSearch',
      'other keys',
      'excluded instructions',
    ]);
  });

  it("tries the hook of the project's own plugin as in a second session", async () => {
    const [broken, sound] = await Promise.all([tested(projectOf(BROKEN.plugin)), passing(SOUND.plugin)]);
    expect(broken.byName['hook PreToolUse on Bash'].note).to.include('exited with 1');
    expect(sound.observed['hook PreToolUse on Bash']).to.equal('blocked');
    expect(sound.untriedNames).to.include('plugins from elsewhere');
  });

  it('tries the paths of a sandbox with a command', async () => {
    needsSandbox();
    const [broken, sound] = await Promise.all([tested(projectOf(BROKEN.sandbox)), passing(SOUND.sandbox)]);
    expect(broken.failed).to.eql(['deny sandbox.filesystem.denyRead $HOME/notes.txt']);
    expect(sound.passed).to.have.length(3);
  });

  it('passes a hook that exits 1 where a failure blocks', async () => {
    const { observed } = await passing(SOUND['a hook whose failure blocks']);
    expect(observed).to.include({ 'hook PreToolUse on Bash': 'blocked' });
  });

  it("says that a model would decide under a prompt hook, and tries the top's local rules from a sub-folder", async () => {
    const world = projectOf({
      '.claude/settings.local.json': {
        permissions: { deny: ['Bash(alpha *)'], allow: ['Write'] },
        hooks: { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'prompt', prompt: 'Is this safe?' }] }] },
      },
      'sub/CLAUDE.md': 'Be brief.',
    });
    writeTests(world, [{ name: 'prompted', write: 'a.txt', expect: 'judged' }], {}, 'sub/a.harn.yaml');
    const { observed, code } = await tested(world, [], { cwd: world.path('sub') });
    expect(observed).to.include({ prompted: 'judged', 'deny Bash(alpha *)': 'blocked' });
    expect(code).to.equal(0);
  });
});
