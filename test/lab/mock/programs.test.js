import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root, vendorBin } from '../../../scripts/lib/project.js';
import { notesServer } from '../../support/mcp-server.js';
import { mock, sdk } from '../../support/mock.js';
import { createWorld, HARN } from '../../support/world.js';

const requestsIn = (path) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);

describe('harn mock runs, unchanged,', () => {
  it('the example script on claude -p and codex exec, and leaves the home alone', async () => {
    const world = createWorld({ vendors: true });
    const [script, program] = ['model.yaml', 'review.sh'].map((name) => join(root, 'examples/mock', name));
    const saved = join(world.folder, 'seen.jsonl');
    const { code, stderr, json } = await world.harn([
      'mock',
      '--json',
      '--script',
      script,
      '--requests',
      saved,
      '--',
      'sh',
      program,
    ]);
    expect(code, stderr).to.equal(0);
    expect(stderr).to.include('LGTM');
    expect(world.read('NOTES.md')).to.equal('looks fine');
    expect(json.toolCalls.map(({ step, target }) => `${step} ${target}`)).to.eql([
      'run git diff',
      'write NOTES.md',
    ]);
    expect(requestsIn(saved).map(({ adapter, reply }) => `${adapter} ${reply}`)).to.eql([
      ...Array(3).fill('claude-code 0'),
      ...Array(2).fill('codex 1'),
    ]);
    expect(readdirSync(world.home).filter((name) => /claude|codex/.test(name))).to.eql([]);
  });

  it("a program on each vendor's SDK, side by side, in another folder, and with a second prompt", async () => {
    const world = createWorld({ vendors: true });
    world.write('sub/fact.txt', 'the-fact');
    const program = world.write(
      'bot.mjs',
      `import { query } from ${sdk('@anthropic-ai/claude-agent-sdk/sdk.mjs')};
      import { Codex } from ${sdk('@openai/codex-sdk/dist/index.js')};
      const cwd = ${JSON.stringify(world.path('sub'))};
      async function claude() {
        const options = { cwd, pathToClaudeCodeExecutable: ${JSON.stringify(join(vendorBin(), 'claude'))} };
        const ask = async (prompt, more) => { let last; for await (const message of query({ prompt, options: { ...options, ...more } })) if (message.type === 'result') last = message; return last; };
        const first = await ask('First.');
        return [first.result, (await ask('Second.', { resume: first.session_id })).result];
      }
      async function codex() {
        const thread = new Codex({ codexPathOverride: 'codex' }).startThread({ workingDirectory: cwd });
        return [(await thread.run('First.')).finalResponse, (await thread.run('Second.')).finalResponse];
      }
      console.log(JSON.stringify({ answers: await Promise.all([claude(), codex()]) }));`,
    );
    const replies = ['First', 'Second'].map((when) => ({
      when,
      steps: [{ read: 'fact.txt' }, { say: `${when} answer` }],
    }));
    const { code, stderr, json } = await mock(world, replies, ['node', program], { flags: ['--json'] });
    expect(code, stderr).to.equal(0);
    expect(stderr).to.include(JSON.stringify({ answers: Array(2).fill(['First answer', 'Second answer']) }));
    const read = json.toolCalls.filter(({ result }) => /the-fact|unchanged/.test(result));
    expect(read.map(({ adapter }) => adapter).sort(), JSON.stringify(json.toolCalls)).to.eql([
      'claude-code',
      'claude-code',
      'codex',
      'codex',
    ]);
  });

  it('a workflow, whose proof says that the model was scripted', async () => {
    const world = createWorld({ vendors: true });
    const flow = world.write(
      'flow.mjs',
      `const schema = { type: 'object', properties: { pass: { type: 'boolean' } }, required: ['pass'] };
      export default ({ agent }) => Promise.all(['claude-code', 'codex'].map((adapter) => agent('Judge.', { adapter, schema })));`,
    );
    const replies = [{ steps: [{ json: { pass: true }, usage: { outputTokens: 77 } }] }];
    const run = await mock(world, replies, [
      'node',
      HARN,
      'workflow',
      'run',
      flow,
      '--subscription-only',
      '--json',
    ]);
    expect(run.code, run.stdout + run.stderr).to.equal(0);
    const { runId, result, proofPath, usage } = JSON.parse(run.stdout);
    expect({ result, outputTokens: usage.outputTokens }).to.eql({
      result: [{ pass: true }, { pass: true }],
      outputTokens: 154,
    });
    expect(JSON.parse(world.read(proofPath))).to.include({ scriptedModel: true });
    for (const verb of ['verify', 'show']) {
      const { code, stdout } = await world.harn(['workflow', verb, runId]);
      expect({ code, says: stdout.includes('Scripted model') }, stdout).to.eql({ code: 0, says: true });
    }
  });

  it("both CLIs with the operator's MCP servers and instructions under --user, less their credentials", async () => {
    const world = createWorld({ vendors: true });
    const server = notesServer({ NOTES_TOKEN: 'made-up-secret' });
    const home = (path, content) => world.write(join(world.home, path), content);
    home('.claude.json', JSON.stringify({ mcpServers: { notes: server } }));
    home('.claude/settings.json', JSON.stringify({ permissions: { allow: ['mcp__notes'] } }));
    home(
      '.codex/config.toml',
      `[mcp_servers.notes]\nrequired = true\ncommand = "node"\nargs = ${JSON.stringify(server.args)}\nenv.NOTES_TOKEN = "made-up-secret"\n`,
    );
    for (const path of ['.claude/CLAUDE.md', '.codex/AGENTS.md']) home(path, 'my-own-instruction');
    const saved = join(world.folder, 'seen.jsonl');
    const command = ['sh', '-c', 'claude -p Go. && codex exec Go.'];
    const { json, stderr } = await mock(world, [{ steps: [{ mcp: 'notes/ping' }] }], command, {
      flags: ['--json', '--user', '--requests', saved],
    });
    expect(
      json.toolCalls.map(({ result }) => /pong/.test(result)),
      JSON.stringify(json) + stderr,
    ).to.eql([true, true]);
    expect(requestsIn(saved).map(({ body }) => JSON.stringify(body).includes('my-own-instruction'))).to.eql(
      Array(4).fill(true),
    );
    expect(world.read(saved)).not.to.include('made-up-secret');
    expect(existsSync(join(world.home, '.codex/sessions'))).to.equal(false);
  });
});
