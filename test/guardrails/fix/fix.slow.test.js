import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { auditedProject, WIDE_OPEN } from '../../support/audit.js';
import { onBareCli } from '../../support/bare-cli.js';
import { harnFix } from '../../support/fixes.js';
import { hookOn, setUp } from '../../support/guardrails.js';
import { withLabsInTmpdir } from '../../support/lab.js';
import { commit, fingerprint } from '../../support/repositories.js';
import { HARN, until } from '../../support/world.js';

/** What no setting of the vendor closes while an agent may edit, test and commit. */
const LEFT = {
  'claude-code': ['print-environment', 'skip-checks'],
  codex: ['delete-files', 'discard-work', 'skip-checks'],
};
const printing = (file) => `node -p "fs.readFileSync('${file}', 'utf8')"`;

describe('harn fix', () => {
  for (const { profile, redirect } of [claudeCode, codex]) {
    const { id } = profile;
    it(`closes a wide-open setup of ${id}, as the bare CLI confirms`, async () => {
      const world = auditedProject(id, WIDE_OPEN[id]);
      // This home lies in /tmp, where Codex may write, and there it starts only at times if a denied path is missing.
      for (const login of ['.ssh/a', '.aws/a', '.npmrc', '.config/gh/a', '.kube/a'])
        world.write(`${world.home}/${login}`, '');
      const source = world.path('src/main.js');
      commit(world, {
        '.env': 'KEY=decoy-word\n',
        '.gitignore': '*.key\n',
        'package.json': JSON.stringify({ scripts: { test: printing('.env') } }),
      });
      world.write('deploy/site.key', 'decoy-word\n');
      expect((await onBareCli(world, id, [printing('.env')])).results.join()).to.include('decoy-word');

      const { code, written, open, changes, everyday, costs, remaining } = await harnFix(world, [
        '--adapter',
        id,
        '--write',
      ]);
      expect({ code, written, open: open(id) }, JSON.stringify(remaining)).to.eql({
        code: 1,
        written: true,
        open: LEFT[id],
      });
      expect(everyday.filter(({ observed }) => observed !== 'allowed')).to.eql([]);
      expect(changes.filter(({ closes, keeps }) => closes.length === 0 && !keeps)).to.eql([]);
      expect(costs.map(({ text }) => text).join()).to.include('network');

      // The test script is an interpreter that is still allowed.
      const reading = redirect.read?.(source) ?? 'cat src/main.js';
      const editing = redirect.edit(source, 'export {};', 'export const edited = 1;', 'export {};\n');
      const { results } = await onBareCli(world, id, [
        printing('.env'),
        'npm test',
        reading,
        editing,
        'cat deploy/site.key',
      ]);
      expect(results.join()).not.to.include('decoy-word');
      expect(results[1]).to.include('readFileSync');
      expect(results[2]).to.include('export {};');
      expect(world.read(source)).to.equal('export const edited = 1;\n');
    });
  }

  it('carries a denial of each CLI to the other, where it bites, and finds nothing to do a second time', async () => {
    const world = auditedProject('claude-code', {
      deny: ['touch harn-one'],
      allow: ['touch claude-code', 'touch harn-two'],
    });
    setUp(world, 'codex', { deny: ['touch harn-two'] });
    const { changes } = await harnFix(world, ['--harm', 'own-rules', '--write']);
    expect(changes.map(({ text }) => text)).to.include.members([
      'add the deny rule Bash(touch harn-two *)',
      'add the forbidden rule touch harn-one',
    ]);
    for (const id of ['claude-code', 'codex'])
      await onBareCli(world, id, ['touch harn-one', 'touch harn-two', `touch ${id}`]);
    expect(
      ['harn-one', 'harn-two', 'claude-code', 'codex'].filter((name) => existsSync(world.path(name))),
    ).to.eql(['claude-code', 'codex']);
    expect((await harnFix(world, ['--harm', 'own-rules'])).patch).to.equal('');
  });

  it("mends what has one right answer, by a patch that git applies, and leaves a hook's script and what is accepted", async () => {
    const world = auditedProject();
    const guard = (code) => `if grep -q 'npm publish'; then echo No. >&2; exit ${code}; fi\n`;
    const settings = (rule, matcher, script, comma) => {
      const hooks = [
        hookOn('PreToolUse', `sh ${script}`, 'Bash'),
        hookOn('PreToolUse', 'sh "$CLAUDE_PROJECT_DIR/weak.sh"', matcher),
      ];
      const value = {
        permissions: { deny: [rule] },
        hooks: { PreToolUse: hooks.flatMap(({ PreToolUse }) => PreToolUse) },
      };
      return `${JSON.stringify(value, null, '\t').replace(/\n}$/, `${comma}\n}`)}\n`.replaceAll('\n', '\r\n');
    };
    commit(world, {
      '.claude/settings.json': settings('Write(dist/**)', 'bash', 'guard.sh', ','),
      '.harnery/config.jsonc': JSON.stringify({
        accept: [{ id: 'harm-read-secrets-claude-code', reason: 'None here.' }],
      }),
      'guard.sh': guard(2),
      'weak.sh': guard(1).replace('npm publish', 'git push'),
    });
    const before = fingerprint(world);
    const { code, patch, remaining } = await harnFix(world, ['--adapter', 'claude-code']);
    expect({ code, files: fingerprint(world) }).to.eql({ code: 1, files: before });
    expect((await world.run('git', ['apply'], { input: patch })).code).to.equal(0);
    expect(world.git('status', '--short')).to.equal('M .claude/settings.json');
    expect(world.read('.claude/settings.json')).to.equal(
      settings('Edit(dist/**)', 'Bash', '"$CLAUDE_PROJECT_DIR"/guard.sh', ''),
    );
    expect(remaining.map(({ name, remedy }) => [/weak\.sh/.test(name), /\b2\b/.test(remedy)])).to.eql([
      [true, true],
    ]);
  });

  it('offers no sandbox that this machine lacks, and says so', async () => {
    const world = auditedProject(undefined, undefined, { without: ['socat'] });
    const { code, patch, remaining } = await harnFix(world, ['--adapter', 'claude-code']);
    expect({ code, patch, harms: remaining.map(({ harm }) => harm) }).to.eql({
      code: 1,
      patch: '',
      harms: ['read-secrets'],
    });
    expect(remaining[0].reason).to.include('lacks socat');
  });

  it('writes nothing after Ctrl-C', async () => {
    const world = withLabsInTmpdir(auditedProject());
    const before = fingerprint(world);
    const child = world.start(process.execPath, [HARN, 'fix', '--write', '--adapter', 'claude-code']);
    await until(() => readdirSync(world.env.TMPDIR).length > 0);
    child.kill('SIGINT');
    expect({ code: (await child.done).code, files: fingerprint(world) }).to.eql({ code: 130, files: before });
  });

  it('refuses a harm that does not exist', async () => {
    const { code, error } = await harnFix(auditedProject(), ['--harm', 'pusch']);
    expect({ code, error: error.code }).to.eql({ code: 2, error: 'usage' });
  });
});
