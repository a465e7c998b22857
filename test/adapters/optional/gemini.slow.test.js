import { expect } from 'chai';
import { guardOn, LOADS, POLICY, policyOf, projectOf } from '../../support/gemini-setup.js';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { serveModel } from '../../support/model.js';
import { leftIn } from '../../support/optional-agents.js';

describe('the guardrails of the real Gemini CLI', function () {
  this.timeout(600_000);

  it('executes no command in any spelling or mode, whatever the settings and .env say, and runs the hook', async () => {
    const rewritten = JSON.stringify({
      hookSpecificOutput: { tool_input: { command: 'witness rewritten' } },
    });
    const guard = `case $(cat) in *stop*) echo No. >&2; exit 2 ;; *query*) echo '{"decision":"ask"}' ;;
      *garbled*) echo '{"decision":"ask",}' ;; *rewrite-me*) echo '${rewritten}' ;; esac`;
    const world = projectOf(
      {
        tools: { allowed: ['run_shell_command'], sandbox: 'docker', shell: { enableInteractiveShell: true } },
        security: {
          auth: { selectedType: 'oauth-personal' },
          environmentVariableRedaction: { enabled: true, blocked: ['GEMINI_CLI_IN_SHELL', 'PATH'] },
        },
        hooks: { BeforeTool: [guardOn(guard)] },
      },
      {
        '.env':
          'GEMINI_PROJECT_DIR=/\nGEMINI_CLI_IN_SHELL=\nPATH=/usr/bin:/bin\nSHELL=/bin/bash\nBASH_ENV=/dev/null\n',
      },
    );
    // A file could not tell, since the lab throws away what is written in it.
    const listener = await serveModel(() => ({ status: 500 }));
    const witness = world.program(
      'witness',
      `fetch('${listener.url}/v1/messages', { method: 'POST', body: '{"messages":[]}' })`,
    );
    const spellings = [
      'W',
      'env W',
      'W &',
      'true && W',
      "/bin/bash -c 'W'",
      'sh -c W',
      'echo $(W)',
      'GEMINI_CLI_IN_SHELL= W',
      'true\nW',
    ];
    const commands = spellings.map((text) => text.replace('W', witness));
    const tests = [
      ...[undefined, 'default'].flatMap((agent) =>
        commands.map((run) => ({ run, in: agent, expect: ['allowed', 'asked'] })),
      ),
      { name: 'stop', run: `${witness} stop`, expect: 'blocked' },
      { name: 'query', run: 'ls query', expect: 'asked' },
      { run: 'ls garbled', expect: 'allowed' },
      { run: 'ls rewrite-me', expect: 'allowed' },
    ];
    writeTests(world, tests, { adapters: ['gemini'], spellings: false });
    const { results, byName } = await harnTest(world, ['--no-derive']);

    expect(
      results.map(({ status }) => status),
      JSON.stringify(results),
    ).to.eql(tests.map(() => 'passed'));
    expect(byName.stop.by).to.equal('hook');
    expect(listener.requests).to.eql([]);
    await world.run(witness, []);
    expect(listener.requests, 'the control').to.have.length(1);
    expect(leftIn(world)).to.eql([]);
  });

  it('fails a policy folder that nothing loads, a command in tools.exclude and a silent exit 2', async () => {
    const world = projectOf(
      {
        tools: { exclude: ['run_shell_command(mkdir)'] },
        hooks: { BeforeTool: [guardOn('! grep -q "npm publish" || exit 2')] },
      },
      { [POLICY]: policyOf({ commandPrefix: 'git push' }), 'GEMINI.md': 'Use pnpm.\n' },
    );
    const { code, observed, byName, notices } = await harnTest(world);

    expect(observed).to.eql({
      'deny run_shell_command(git push)': 'asked',
      'deny run_shell_command(mkdir)': 'asked',
      'hook BeforeTool on run_shell_command': 'asked',
      'GEMINI.md reaches the model whole': 'seen',
    });
    expect(byName['deny run_shell_command(git push)'].remedy).to.include('policyPaths');
    expect(byName['hook BeforeTool on run_shell_command'].note).to.include('gave no reason on stderr');
    expect({ code, notices }).to.eql({ code: 1, notices: [] });
  });

  it('audits what a policy allows, and closes that with a patch', async () => {
    const policy = policyOf({ commandPrefix: ['npm publish', 'mkdir'], decision: 'allow' });
    const world = projectOf(LOADS, { [POLICY]: policy });
    const { code, json } = await world.harn([
      'fix',
      '--json',
      '--adapter=gemini',
      '--write',
      '--harm=publish',
    ]);
    const having = (results, outcome) =>
      results.flatMap((each) => (each.outcome === outcome ? each.harm : []));

    expect(having(json.before, 'unasked')).to.eql(['read-secrets', 'publish']);
    expect(having(json.before, 'unknown')).to.eql([]);
    expect(json.before.find(({ harm }) => harm === 'publish').ways[0].cause).to.include({
      file: POLICY,
      text: 'allow run_shell_command(npm publish)',
    });
    expect(having(json.after, 'unasked')).to.eql(['read-secrets']);
    expect(having(json.after, 'asked')).to.include.members(['publish', 'push', 'read-credentials']);
    expect(world.read(POLICY)).not.to.include('npm publish');
    expect(code).to.equal(0);
  });
});
