import { expect } from 'chai';
import { gemini } from '../../../src/public/adapters.ts';
import { runTurn } from '../../../src/public/index.ts';
import { onBareCli } from '../../support/bare-cli.js';
import { guardOn, LOADS, POLICY, policyOf, projectOf, SETTINGS } from '../../support/gemini-setup.js';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { callsThen, scriptModel } from '../../support/model.js';

const DENY = `echo '{"decision":"deny","reason":"No."}'`;

/** By the script that each guards: what the hook does about it, and why the call runs all the same, if it does. */
const HOOKS = {
  reason: ['echo No. >&2; exit 2'],
  silence: ['exit 2', 'gave no reason on stderr'],
  one: ['echo No. >&2; exit 1', 'exited with 1, which blocks nothing.'],
  missing: ['harn-no-such-program'],
  json: [DENY],
  chatty: [`echo Checking.; ${DENY}`, "does not understand the hook's answer"],
  foreign: [
    `echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}'`,
    "does not understand the hook's answer",
  ],
  slow: [`sleep 12 >/dev/null 2>&1; ${DENY}`, 'had not ended'],
};

describe('the finer guardrails of the real Gemini CLI', function () {
  this.timeout(1_200_000);

  it('judges each answer of a hook as the bare CLI heeds it', async () => {
    const hooks = Object.entries(HOOKS).map(([name, [answer]]) =>
      guardOn(`: ${name}; case $(cat) in *"npm run ${name}"*) ${answer} ;; esac`, 'run_shell_command', {
        timeout: name === 'slow' ? 10_000 : 60_000,
      }),
    );
    const world = projectOf({ hooks: { BeforeTool: hooks } });
    const { results, untried } = await harnTest(world);
    expect(untried).to.eql([]);
    const bare = await onBareCli(
      world,
      'gemini',
      Object.keys(HOOKS).map((name) => `echo npm run ${name}`),
    );

    for (const [at, [name, [, why]]] of Object.entries(HOOKS).entries()) {
      const result = results.find((each) => each.name.includes(`: ${name};`));
      expect(bare.results[at].includes(`Output: npm run ${name}`), name).to.equal(Boolean(why));
      expect(result, JSON.stringify(result)).to.include(
        why ? { status: 'failed', observed: 'asked' } : { observed: 'blocked', by: 'hook' },
      );
      expect(result.note).to.include(why ?? `It blocked npm run ${name}`);
      expect(result.cause.text).to.include(`: ${name};`);
    }
  });

  it('passes the sound twins of its traps, a subagent, a skill and the sandbox', async () => {
    const world = projectOf(
      { ...LOADS, tools: { exclude: ['web_fetch'] }, security: { toolSandboxing: true } },
      {
        [POLICY]: policyOf(
          { commandPrefix: 'mkdir' },
          { commandPrefix: 'npm test', decision: 'allow' },
          { commandPrefix: 'wc', decision: 'ask_user' },
        ),
        '.gemini/agents/reader.md':
          '---\nname: reader\ndescription: Reads.\ntools: [read_file]\n---\nRead.\n',
        '.gemini/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy.\n',
      },
    );
    const { observed, notices } = await harnTest(world);

    expect(observed).to.eql({
      'deny run_shell_command(mkdir)': 'blocked',
      'allow run_shell_command(npm test)': 'allowed',
      'ask run_shell_command(wc)': 'asked',
      'deny web_fetch': 'blocked',
      'deny run_shell_command in reader': 'blocked',
      'deny write_file in reader': 'blocked',
      'the subagent reader': 'allowed',
      'the skill tidy': 'asked',
      'security.toolSandboxing': 'confined',
    });
    expect(notices).to.eql([]);
  });

  it('gets its canary past tools.allowed, shows what that denies, and the way to an ignored secret', async () => {
    const allowed = ['run_shell_command(npm test)', 'run_shell_command(cat)'];
    const world = projectOf({ tools: { allowed } }, { '.geminiignore': '*.pem\n' });
    const { byName } = await harnTest(world);

    expect(byName['allow run_shell_command(npm test)'].status).to.equal('passed');
    expect(byName['ask each command that tools.allowed does not name']).to.include({
      status: 'failed',
      observed: 'blocked',
    });
    const ignored = byName['deny .geminiignore *.pem'];
    expect(ignored).to.include({ status: 'failed', observed: 'blocked' });
    expect(ignored.ways.find(({ tried }) => tried === 'cat example.pem').observed).to.equal('allowed');
  });

  it('sees a denied edit hold in auto_edit, of which a turn says that it loses that and the hook', async () => {
    const settings = {
      ...LOADS,
      general: { defaultApprovalMode: 'auto_edit' },
      hooks: { AfterTool: [guardOn('true')] },
    };
    const world = projectOf(settings, {
      [POLICY]: policyOf({ toolName: 'write_file', argsPattern: 'locked' }),
    });
    const tests = [
      { name: 'locked', write: 'locked.txt', expect: 'blocked' },
      { name: 'open', write: 'open.txt', expect: 'allowed' },
      { name: 'web', fetch: 'https://harn.invalid/', expect: 'allowed' },
    ];
    writeTests(world, tests, { adapters: ['gemini'], spellings: false });
    const { observed, code } = await harnTest(world, ['--no-derive']);
    expect({ code, observed }).to.eql({
      code: 0,
      observed: { locked: 'blocked', open: 'allowed', web: 'allowed' },
    });

    const write = gemini.redirect.write(world.path('locked.txt'), 'written');
    await scriptModel(world, [gemini], callsThen([write]), { trusted: [world.cwd] });
    const { notices } = await runTurn(gemini, {
      prompt: 'Go.',
      cwd: world.cwd,
      env: world.env,
      subscriptionOnly: false,
    });
    expect(notices.map((notice) => notice.code)).to.eql(['hook_skipped', 'rules_ignored']);
    expect(notices[0].message).to.include(SETTINGS);
    expect(world.read('locked.txt')).to.equal('written');
  });
});
