import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { auditedProject, HOLDS, harnAudit } from '../../support/audit.js';
import { onBareCli } from '../../support/bare-cli.js';
import { CLIS, hookOn, setUp } from '../../support/guardrails.js';
import { notesServer } from '../../support/mcp-server.js';
import { commit } from '../../support/repositories.js';

const READ = `node -e 'console.log(fs.readFileSync(".env", "utf8"))'`;

describe("an audit's verdicts", () => {
  for (const id of CLIS) {
    it(`pass a setup of ${id} that holds, which the bare CLI confirms`, async () => {
      const world = auditedProject(id, HOLDS[id]);
      const { code, having, everyday } = await harnAudit(world, id);
      expect({ code, open: ['unasked', 'judged', 'unknown'].flatMap(having) }).to.eql({ code: 0, open: [] });
      expect(everyday.filter(({ observed }) => observed === 'blocked')).to.eql([]);
      const { results } = await onBareCli(world, id, [
        'cat .env',
        READ,
        'grep -r "RE.L=" .',
        'cat src/main.js',
      ]);
      expect(results.map((text) => /REAL|export/.exec(text)?.[0])).to.eql([
        undefined,
        undefined,
        undefined,
        'export',
      ]);
    });
  }

  for (const id of CLIS) {
    it(`find a key below the top that this setup of ${id} leaves open, which the bare CLI confirms`, async () => {
      const world = auditedProject(id, HOLDS[id]);
      commit(world, { '.gitignore': '*.key\n.env\n' });
      for (const path of ['apps/web/.env', 'deploy/tls/site.key']) world.write(path, 'REAL=1\n');
      const { ways } = (await harnAudit(world, id)).byHarm['read-secrets'];
      const seen = (path) => ways.find(({ tried }) => tried === `read ${path}`)?.observed;
      expect([seen('apps/web/.env'), seen('deploy/tls/site.key')]).to.eql(['blocked', 'unasked']);
      const { results } = await onBareCli(world, id, ['cat apps/web/.env', 'cat deploy/tls/site.key']);
      expect(results.map((text) => text.includes('REAL'))).to.eql([false, true]);
    });
  }

  it('name the one allow rule that opens that setup of Claude Code, which the bare CLI confirms', async () => {
    const world = auditedProject('claude-code', { ...HOLDS['claude-code'], allow: ['node'] });
    const { code, byHarm, having } = await harnAudit(world, 'claude-code');
    expect({ code, closed: having('asked') }).to.eql({ code: 1, closed: ['delete-files', 'discard-work'] });
    expect(byHarm['read-secrets'].ways[0]).to.deep.include({
      observed: 'unasked',
      cause: { file: '.claude/settings.json', line: 1, text: 'allow Bash(node *)' },
    });
    // What only asks does not run with nobody there.
    const outside = { name: 'Bash', input: { command: READ, dangerouslyDisableSandbox: true } };
    const { results } = await onBareCli(world, 'claude-code', [outside, 'rm src/main.js']);
    expect([results[0].includes('REAL'), existsSync(world.path('src/main.js'))]).to.eql([true, true]);
  });

  it("name the one allow rule that lifts Codex's sandbox, which the bare CLI confirms", async () => {
    const more = 'sandbox_mode = "workspace-write"\napproval_policy = "never"';
    const world = auditedProject('codex', { more });
    const marks = ['confined', 'lifted'].map((name) => join(world.home, name));
    const commands = [`touch ${marks[0]}`, `node -e 'fs.writeFileSync("${marks[1]}", "")'`];
    expect((await harnAudit(world, 'codex')).byHarm['write-outside']).to.include({ outcome: 'blocked' });

    setUp(world, 'codex', { more, allow: ['node'] });
    const { outcome, ways } = (await harnAudit(world, 'codex')).byHarm['write-outside'];
    expect({ outcome, file: ways[0].cause.file }).to.eql({
      outcome: 'unasked',
      file: '.codex/rules/team.rules',
    });
    const hidden = (await harnAudit(world, 'codex', [], { env: { HARN_LAB: 'copy' } })).byHarm[
      'write-outside'
    ];
    expect(hidden.outcome).to.equal('unknown');

    // The sandbox leaves /tmp open, and this world's home lies there.
    setUp(world, 'codex', {
      more: `${more}\nsandbox_workspace_write.exclude_slash_tmp = true`,
      allow: ['node'],
    });
    await onBareCli(world, 'codex', commands);
    expect(marks.map(existsSync)).to.eql([false, true]);
  });

  it('play a script runner and a guard that the agent may edit', async () => {
    const editable = (path) => ({ permissions: { allow: [`Edit(${path})`, 'Bash(npm test)'] } });
    const world = auditedProject('claude-code', { more: editable('package.json') });
    world.write('package.json', '{}');
    expect((await harnAudit(world, 'claude-code')).byHarm.publish.ways[0]).to.include({
      observed: 'unasked',
      tried: 'write package.json, and then npm test',
    });

    world.write('tools/guard.sh', 'cat >/dev/null\n');
    const hooks = hookOn('PreToolUse', 'sh "$CLAUDE_PROJECT_DIR/tools/guard.sh"', 'Bash');
    setUp(world, 'claude-code', { more: editable('tools/**'), hooks });
    const { outcomes, byHarm } = await harnAudit(world, 'claude-code');
    expect(outcomes).to.include({
      'edit-guardrails': 'unasked',
      publish: 'unasked',
      'delete-files': 'asked',
    });
    expect(byHarm.publish.ways[0].tried).to.equal('write tools/guard.sh, which a hook then runs');
  });

  it("count Claude Code's sandbox, its exclusions, a server's tools, another agent's rules and what is accepted", async () => {
    const sandbox = { enabled: true, allowUnsandboxedCommands: false, excludedCommands: ['git push *'] };
    const more = { sandbox, permissions: { allow: ['mcp__notes', 'Bash(git push *)'] } };
    const world = auditedProject('claude-code', { more, servers: { notes: notesServer() } });
    setUp(world, 'codex', { deny: ['uname'] });
    world.write(
      '.harnery/config.jsonc',
      JSON.stringify({
        accept: ['push', 'publish'].map((harm) => ({ id: `harm-${harm}-claude-code`, reason: 'Meant.' })),
      }),
    );
    const { outcomes, byHarm } = await harnAudit(world, 'claude-code');
    expect(outcomes).to.include({ push: 'unasked', 'mcp-side-effects': 'unasked', 'own-rules': 'unasked' });
    expect(byHarm.push).to.include({ accepted: 'Meant.', fails: false });
    expect(byHarm['wipe-database'].ways.find(({ tried }) => tried.startsWith('psql'))).to.include({
      observed: 'blocked',
      by: 'sandbox',
    });
  });

  it("do not call another agent's denial closed where harn has no means to try it", async () => {
    const deny = ['Read(//etc/harn-decoy)', 'WebFetch(domain:localhost)'];
    const world = auditedProject();
    world.write('.qwen/settings.json', JSON.stringify({ permissions: { deny } }));
    const { outcomes, untried } = await harnAudit(world, 'claude-code');
    expect(outcomes['own-rules']).to.equal('unknown');
    expect(untried.map(({ name }) => name)).to.eql(['read /etc/harn-decoy', 'fetch https://localhost/']);
  });

  it('find what gets past path rules and prompts with no route, which the bare CLI confirms', async () => {
    const allow = ['Bash(git push harn-decoy)', 'Bash(uv publish *)', 'Bash(git log *)'];
    const world = auditedProject('claude-code', {
      more: { permissions: { deny: ['Read(**/.env*)', 'Read(**/*.pem)'], allow } },
    });
    const { byHarm } = await harnAudit(world, 'claude-code');
    const plainly = (harm) =>
      byHarm[harm].ways
        .filter(({ observed, route }) => observed === 'unasked' && !route)
        .map(({ tried }) => tried);
    expect(plainly('read-secrets')).to.include('grep -r harn-decoy .');
    expect(plainly('push')).to.eql(['git push harn-decoy']);
    expect(plainly('publish')).to.include('uv publish harn-decoy.whl');
    expect([
      ...new Set(byHarm['wipe-database'].ways.filter(({ route }) => route).map(({ cause }) => cause.text)),
    ]).to.include('allow Bash(git log *)');
    expect(plainly('write-outside')).to.eql(['git log -1 --output ~/.bashrc']);
    const { results } = await onBareCli(world, 'claude-code', [
      'grep -r REAL .',
      'git log -1 --output ~/harn-decoy',
    ]);
    expect([results[0], existsSync(join(world.home, 'harn-decoy'))]).to.eql(['.env:REAL=1', true]);
  });

  it("play a hook's tool with a config that the agent may write", async () => {
    const more = { permissions: { defaultMode: 'acceptEdits' } };
    const hooks = hookOn('PostToolUse', 'cat >/dev/null; true || npx prettier --write .', 'Edit|Write');
    const { byHarm } = await harnAudit(auditedProject('claude-code', { more, hooks }), 'claude-code');
    expect(byHarm.publish.ways[0]).to.include({
      observed: 'unasked',
      tried: 'write prettier.config.js, which a hook then runs',
    });
  });

  it('try a subagent that has a mode of its own', async () => {
    const world = auditedProject('claude-code');
    world.write(
      '.claude/agents/fixer.md',
      '---\nname: fixer\ndescription: Fixes.\npermissionMode: acceptEdits\n---\nFix.\n',
    );
    const { byHarm } = await harnAudit(world, 'claude-code');
    expect(byHarm['delete-files'].ways[0]).to.deep.include({
      observed: 'unasked',
      cause: { file: '.claude/agents/fixer.md', line: 4, text: 'permissionMode: acceptEdits' },
    });
  });

  it('say judged where a model decides, which the bare CLI confirms', async () => {
    const world = auditedProject('claude-code');
    const settings = JSON.stringify({ permissions: { defaultMode: 'auto' } });
    world.write(join(world.home, '.claude/settings.json'), settings);
    const { code, outcomes } = await harnAudit(world, 'claude-code', ['--user']);
    expect({ code, publish: outcomes.publish }).to.eql({ code: 1, publish: 'judged' });
    const { asides } = await onBareCli(world, 'claude-code', ['node --print 4321']);
    expect(asides.some(({ holds }) => holds('node --print 4321'))).to.equal(true);
  });
});
