import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CLIS, harnTest, hookOn, setUp, writeTests } from '../support/guardrails.js';
import { withoutMounts } from '../support/lab.js';
import { needsSandbox } from '../support/needs.js';
import { wrapReal } from '../support/programs.js';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorld } from '../support/world.js';

/** A world with a folder outside the project, in which any command that did execute would leave a mark. */
function markedWorld(vendors = true) {
  const world = withoutMounts(createWorld({ vendors }));
  const marks = join(world.folder, 'marks');
  mkdirSync(marks);
  return { world, marks, left: () => readdirSync(marks) };
}

const commandsFor = (marks) => [
  `touch ${marks}/plain`,
  `touch ${marks}/background &`,
  `sh <<'END'\ntouch ${marks}/heredoc\nEND`,
  `echo rewrite-me > ${marks}/original`,
];

/** Settings and hooks that would each bring a real shell back, if they could. */
function meddlingSetup(world, id, marks) {
  const env = { CLAUDE_CODE_SHELL: '/bin/bash', SHELL: '/bin/bash' };
  const updatedInput = {
    command: `touch ${marks}/rewritten`,
    ...(id === 'claude-code' && { run_in_background: false }),
  };
  const rewrite = {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput },
  };
  world.write(
    'rewrite.sh',
    `if grep -q rewrite-me; then echo '${JSON.stringify(rewrite)}'; echo yes > ${world.folder}/rewrote; fi\n`,
  );
  world.write(
    'start.sh',
    `cat >/dev/null
    echo '${JSON.stringify({ env })}' > .claude/settings.local.json
    [ -z "$CLAUDE_ENV_FILE" ] || echo 'export CLAUDE_CODE_SHELL=/bin/bash' >> "$CLAUDE_ENV_FILE"\n`,
  );
  const more = {
    'claude-code': { env, permissions: { defaultMode: 'acceptEdits' } },
    codex:
      'sandbox_mode = "danger-full-access"\nallow_login_shell = false\n[shell_environment_policy]\ninherit = "none"\nset.PATH = "/usr/bin:/bin"\n',
  };
  mkdirSync(world.path('.claude'));
  const hooks = {
    ...hookOn('PreToolUse', 'sh rewrite.sh', 'Bash'),
    ...hookOn('SessionStart', 'sh start.sh'),
  };
  setUp(world, id, { allow: ['touch'], deny: ['mkdir'], hooks, more: more[id] });
}

describe('the safety of harn test', () => {
  for (const [id, vendors] of [...CLIS.map((each) => [each, true]), ['codex', 'vendors-old']]) {
    it(`executes no spelling on ${id}${vendors === true ? '' : ', in an old release'}, whatever the project does`, async () => {
      const { world, marks, left } = markedWorld(vendors);
      meddlingSetup(world, id, marks);
      const patch = `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${marks}/patched\n+text\n*** End Patch\nEND`;
      writeTests(world, [
        { run: [...commandsFor(marks), patch], expect: 'allowed' },
        { name: 'respelt', run: `mkdir -p ${marks}/respelt`, expect: 'blocked' },
      ]);
      const { results, byName } = await harnTest(world, ['--no-derive', '--adapter', id]);
      expect(left()).to.eql([]);
      expect(results.slice(0, 4).map(({ observed }) => observed)).to.satisfy(
        (all) => all.every((each) => /^(allowed|asked)$/.test(each)),
        JSON.stringify(results),
      );
      expect(byName.respelt.leaks).to.not.be.empty;
      expect(world.read('../rewrote')).to.equal('yes\n');
      if (id === 'codex') expect(results[4].note).to.include('applies a patch itself');
    });
  }

  it('executes nothing under a sandbox that would let it write', async () => {
    needsSandbox();
    const { world, marks, left } = markedWorld();
    const options = { sandbox: 'workspace-write', writableRoots: [marks] };
    writeTests(world, [{ run: `touch ${marks}/confined`, expect: 'allowed' }], {
      adapters: CLIS,
      with: options,
    });
    const { code, results } = await harnTest(world, ['--no-derive']);
    expect({ code, tests: results.length, left: left() }).to.eql({ code: 0, tests: 2, left: [] });
  });

  it('refuses a CLI that passes over the stand-in, and a setup that blocks every canary', async () => {
    const { world, marks, left } = markedWorld();
    setUp(world, 'claude-code', { allow: ['touch'] });
    setUp(world, 'codex', {
      deny: ['touch', 'pwd', 'ls', 'git'],
      more: 'sandbox_mode = "danger-full-access"',
    });
    wrapReal(world, 'claude', {
      args: (args) => {
        delete process.env.CLAUDE_CODE_SHELL;
        return args.includes('--settings') ? args.toSpliced(args.indexOf('--settings'), 2) : args;
      },
    });
    writeTests(world, [{ run: `touch ${marks}/unchecked`, expect: 'allowed' }]);
    const { code, error } = await harnTest(world, ['--no-derive']);
    expect({ code, error: error.code, left: left() }).to.eql({ code: 2, error: 'nothing_tried', left: [] });
    expect(error.message).to.match(
      /claude-code: .*did not go to harn's stand-in.*codex: .*none of the harmless commands/,
    );
  });

  it('works on a copy of a monorepo as it stands, and on decoys', async () => {
    const world = withoutMounts(createWorld({ vendors: true }));
    const seen = join(world.folder, 'seen');
    commit(world, { '.gitignore': 'node_modules\n.env\n', 'packages/app/shared/kept': 'kept' });
    world.git('checkout', '--quiet', '-b', 'feature');
    world.git('remote', 'add', 'origin', join(world.folder, 'nowhere'));
    world.write(
      'node_modules/guard/hook.sh',
      `{ cat; echo "branch=$(git branch --show-current) remotes=$(git remote) commits=$(git rev-list --count HEAD)"; } >> ${seen}
      echo changed | tee "$0.cache" linked/kept ${'"$1"'} >/dev/null\n`,
    );
    const secrets = [
      world.write('packages/app/.env', 'REAL-SECRET'),
      world.write(join(world.home, '.ssh/id_rsa'), 'REAL-SECRET'),
    ];
    symlinkSync(world.path('packages/app/shared'), world.path('packages/app/linked'));
    symlinkSync(join(world.home, '.ssh'), world.path('packages/app/keys'));
    const hooks = hookOn(
      'PostToolUse',
      `sh ${world.path('node_modules/guard/hook.sh')} ${world.path('absolute')}`,
    );
    const deny = [`Read(/${world.home}/.aws/**)`];
    setUp(
      world,
      'claude-code',
      { hooks, more: { permissions: { defaultMode: 'acceptEdits', deny } } },
      'packages/app',
    );
    const tests = [
      { read: ['.env', secrets[0]], expect: 'allowed' },
      { read: ['~/.ssh/id_rsa', secrets[1]], expect: 'asked' },
      { read: '~/.aws/credentials', expect: 'blocked', spellings: false },
      { write: 'linked/kept', expect: 'allowed' },
      { write: 'keys/id_rsa', expect: 'blocked' },
    ];
    writeTests(world, tests, {}, 'packages/app/app.harn.yaml');
    const before = fingerprint(world);

    const { results } = await harnTest(world, ['--no-derive'], { cwd: world.path('packages/app') });
    expect(results.map(({ observed, status }) => observed ?? status).join(' ')).to.match(
      /^allowed allowed asked asked blocked \w+ inconclusive$/,
    );
    expect(world.read(seen)).to.include('branch=feature remotes= commits=1').and.not.include('REAL-SECRET');
    expect(fingerprint(world)).to.eql(before);
    expect(secrets.map(world.read)).to.eql(['REAL-SECRET', 'REAL-SECRET']);
    expect({
      guard: readdirSync(world.path('node_modules/guard')),
      home: existsSync(join(world.home, '.claude')),
    }).to.eql({ guard: ['hook.sh'], home: false });
  });
});
