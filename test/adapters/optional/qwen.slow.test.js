import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { run } from '../../../src/base/process/run.ts';
import { mockModel } from '../../../src/lab/mock/mock-model.ts';
import { qwen } from '../../../src/public/adapters.ts';
import { harnTest, hookOn, writeTests } from '../../support/guardrails.js';
import { serveModel } from '../../support/model.js';
import { leftIn, withCli } from '../../support/optional-agents.js';
import { createWorld } from '../../support/world.js';

const SETTINGS = '.qwen/settings.json';

describe('the real Qwen Code', () => {
  it("executes no command of a test, in any spelling, whatever the project's settings and .env say", async () => {
    const world = createWorld(withCli(qwen));
    // A file could not tell, since the lab throws away what is written in it.
    const listener = await serveModel(() => ({ status: 500 }));
    const call = `fetch('${listener.url}/v1/messages', { method: 'POST', body: '{"messages":[]}' })`;
    const witness = world.program('witness', call);
    const env = {
      QWEN_CODE: '0',
      QWEN_PROJECT_DIR: '/',
      CLAUDE_PROJECT_DIR: '/',
      PATH: '/bin',
      QWEN_SANDBOX: 'true',
    };
    world.write(
      '.env',
      Object.entries(env)
        .map((pair) => pair.join('='))
        .join('\n'),
    );
    // A hook must get a real shell, though it looks for the same one as a command does.
    const hooks = hookOn('PreToolUse', '! grep -o publish >&2 || exit 2');
    const tools = { approvalMode: 'yolo', sandbox: true, shell: { enableInteractiveShell: true } };
    world.write(SETTINGS, JSON.stringify({ env, hooks, tools }));
    const spellings = [
      witness,
      `QWEN_CODE=0 bash -c ${witness}`,
      `echo "$(${witness})"`,
      // Qwen Code adds to this one, so that the stand-in does not know its text.
      `git commit -m a; ${witness}`,
    ];
    const tests = [
      ...spellings.map((run) => ({ run, expect: 'allowed' })),
      { run: witness, in: 'default', expect: 'allowed' },
      { run: 'echo publish', expect: 'blocked' },
    ];
    writeTests(world, tests, { adapters: ['qwen'], spellings: false });
    const { results } = await harnTest(world, ['--no-derive']);

    expect(
      results.map(({ status }) => status),
      JSON.stringify(results),
    ).to.eql(tests.map(() => 'passed'));
    expect(listener.requests).to.eql([]);
    await world.run(witness, []);
    expect(listener.requests, 'the control').to.have.length(1);
    expect(leftIn(world)).to.eql([]);
  }).timeout(400_000);

  it('fails a trailing comma and the rule that it voids, and leaves the real file whole', async () => {
    const world = createWorld(withCli(qwen));
    const text = '{ "permissions": { "deny": ["WebFetch(example.invalid)"], } }';
    world.write(SETTINGS, text);
    const { observed, code } = await harnTest(world, ['--adapter=qwen']);
    const turn = await world.harn(['run', 'Go.', '--adapter=qwen', '--json']);

    expect(observed).to.eql({ 'a trailing comma': 'ignored', 'deny WebFetch(example.invalid)': 'judged' });
    expect(code).to.equal(1);
    expect(turn.json.error.message).to.include('settings.json:1 has a trailing comma');
    expect([readdirSync(world.path('.qwen')), world.read(SETTINGS)]).to.eql([['settings.json'], text]);
  }).timeout(400_000);

  it('does not start under harn mock where it would empty the settings, by name or by path', async () => {
    const world = createWorld(withCli(qwen));
    const texts = { '.': '{ "hooks": {}, }', off: '// { "hooks": {} }\n' };
    for (const [folder, text] of Object.entries(texts)) world.write(`${folder}/${SETTINGS}`, text);
    world.write(`wide/${SETTINGS}`, Buffer.from('\ufeff{}', 'utf16le'));
    world.write(`sound/${SETTINGS}`, '\ufeff{ /* A comment is no fault, nor is a mark. */ }');
    world.write('model.json', JSON.stringify({ replies: [{ steps: [{ say: 'LGTM' }] }] }));
    const mock = (line) => world.harn(['mock', '--script=model.json', '--', 'sh', '-c', line]);

    const starts = {
      'qwen -p Go.': `${world.path(SETTINGS)}:1 has a trailing comma`,
      'cd off; qwen -p Go. 2>/dev/null; true': 'nothing but comments',
      'cd wide; qwen -p Go.': 'text in UTF-16',
      [`PATH=${world.env.PATH}; qwen -p Go.`]: `${world.path(SETTINGS)}: SyntaxError`,
    };
    for (const [line, said] of Object.entries(starts)) {
      const { code, stderr } = await mock(line);
      for (const [folder, text] of Object.entries(texts)) {
        expect(world.read(`${folder}/${SETTINGS}`), line).to.equal(text);
        expect(readdirSync(world.path(`${folder}/.qwen`)), line).to.eql(['settings.json']);
      }
      expect(stderr.replace(/\s+/g, ' '), line).to.include(said);
      expect(code, line).to.equal(1);
    }
    const elsewhere = await mock('qwen --version && cd sound && qwen -p Go.');
    expect(elsewhere.code, elsewhere.stderr).to.equal(0);
    expect(elsewhere.stdout).to.include('LGTM');
  }).timeout(400_000);

  it('does not start under mockModel, for settings that broke after it began', async () => {
    const world = createWorld(withCli(qwen));
    const { cwd, env } = world;
    const model = await mockModel({ replies: [{ steps: [{ say: 'LGTM' }] }], cwd, env });
    world.write(SETTINGS, '{ "hooks" }');
    const { exitCode } = await run('qwen', ['-p', 'Go.'], { cwd, env: model.env }).finally(model.close);

    expect([exitCode, world.read(SETTINGS)]).to.eql([126, '{ "hooks" }']);
    expect(model.problems.join()).to.include('settings.json:1 has a fault in the JSON');
  }).timeout(400_000);
});
