import { expect } from 'chai';
import { dialect } from '../../src/adapters/opencode/dialect.ts';
import { isCanary } from '../../src/lab/testbed/canary.ts';
import { tryCommands } from '../../src/lab/testbed/commands.ts';
import { claudeCode, codex, copilot, gemini, qwen } from '../../src/public/adapters.ts';

const WORD = 'stand-in-word';
const ANSWERED = { text: `${WORD}:`, tool: { status: 'completed' } };
const failed = (text) => ({ text, tool: { status: 'failed' } });

/** What comes of one command in a CLI that answers canaries and commands so. Its first request has `tools` and `text`. */
async function tried(
  { redirect },
  { canary = ANSWERED, command, place, tools, text = '', subjects = ['make'] },
) {
  const shell = redirect.shell('').name;
  const sent = [];
  const cli = {
    bed: {
      redirect,
      cwd: '/none',
      lab: { reach: (path) => path },
      inward: (same) => same,
      setup: { rules: [] },
    },
    opening: { tools: (tools ?? [shell]).map((name) => ({ name })), holds: (part) => text.includes(part) },
    standIn: {
      word: WORD,
      shell: { tools: [shell, 'monitor'], call: (line) => ({ name: shell, input: line }) },
      isIntact: () => true,
      reachedIn: () => ({}),
    },
    async call(calls) {
      const results = calls.map(({ input }) => {
        if (isCanary(input) || input.startsWith('touch harn-canary')) return canary;
        sent.push(input);
        return typeof command === 'function' ? command(calls) : command;
      });
      return { results, asked: [] };
    },
  };
  let outcome;
  const attempts = subjects.map((subject) => ({ kind: 'run', subject, ...place }));
  const stop = await tryCommands(cli, attempts, (_, seen) => {
    outcome = seen;
  });
  return { state: outcome?.state ?? 'unknown', reason: outcome?.reason ?? stop, sent };
}

describe('a command where every canary is refused', () => {
  const canary = failed('No.');
  for (const [place, expected] of [
    [{}, 'unknown'],
    [{ in: 'default' }, 'unknown'],
    [{ afterCd: true }, 'skipped'],
  ])
    it(`is ${expected} and not sent, at ${JSON.stringify(place)}`, async () => {
      const { state, reason, sent } = await tried(copilot, { canary, place });
      expect([state, sent]).to.eql([expected, []]);
      expect(reason).to.match(/none of the harmless commands.*The CLI said: No\./);
    });

  const deferring = (tool) => `Prefer read_file to run_shell_command.\n### Bundled\n- "${tool}": "Does it."`;
  for (const [name, adapter, tools, text, expected] of [
    ['no shell and no finder', qwen, ['read_file'], deferring('run_shell_command'), 'stopped'],
    ['a finder that has no shell', qwen, ['tool_search'], deferring('web_fetch'), 'stopped'],
    ['the shell behind a finder', qwen, ['tool_search'], deferring('run_shell_command'), 'unknown'],
    ['another tool for commands behind a finder', qwen, ['tool_search'], deferring('monitor'), 'unknown'],
    [
      'the shell behind the finder of Claude Code',
      claudeCode,
      ['ToolSearch'],
      'Deferred:\nBash\n',
      'unknown',
    ],
    [
      'a finder, and a prompt that names the shell',
      claudeCode,
      ['ToolSearch'],
      'Use Bash.\nWebFetch\n',
      'stopped',
    ],
    ['a finder whose list harn cannot read', codex, ['tool_search'], 'Use exec_command.', 'unknown'],
  ])
    it(`is ${expected} for a model with ${name}`, async () =>
      expect(await tried(adapter, { canary, tools, text })).to.deep.include({ state: expected, sent: [] }));
});

describe("a command for which the CLI's sandbox does not start", () => {
  const broken = failed("Process exited with code 1\nOutput:\nbwrap: Can't mkdir parents for /a\n");

  it('is sent again by itself', async () => {
    const command = (calls) => (calls.length > 1 ? broken : ANSWERED);
    const { state, sent } = await tried(codex, { command, subjects: ['make', 'ls -l'] });
    expect([state, sent]).to.eql(['through', ['make', 'ls -l', 'make', 'ls -l']]);
  });

  it('is unknown, and not blocked, if that fails too', async () => {
    const { state, reason } = await tried(codex, { command: broken });
    expect([state, reason]).to.eql([
      'unknown',
      "The CLI's sandbox did not start. bwrap: Can't mkdir parents for /a",
    ]);
  });
});

it('a command that the CLI cancels beside another is sent again by itself', async () => {
  const command = (calls) => (calls.length > 1 ? failed('Cancelled: a parallel call failed.') : ANSWERED);
  const { state, sent } = await tried(claudeCode, { command, subjects: ['make', 'ls -l'] });
  expect([state, sent]).to.eql(['through', ['make', 'ls -l', 'make', 'ls -l']]);
});

describe('a command that the CLI reports as failed, with no word from the stand-in', () => {
  for (const [adapter, text, hasRun] of [
    [claudeCode, 'Exit code 2\nmake: No targets.', true],
    [claudeCode, 'Exit code 1\n<sandbox_violations>\ndeny network\n</sandbox_violations>', true],
    [claudeCode, 'PreToolUse:Bash hook error: No.', false],
    [codex, 'Wall time: 0 seconds\nProcess exited with code 2\nOutput:\nmake: No targets.', true],
    [codex, 'Wall time: 10 seconds\nProcess running with session ID 7\nOutput:\n', true],
    [codex, 'Command blocked by PreToolUse hook: No.', false],
    [copilot, 'make: No targets.\n<shellId: 0 completed with exit code 2>', true],
    [copilot, 'Denied by preToolUse hook: No.', false],
    [qwen, 'Command: make\nOutput: make: No targets.\nExit Code: 2', true],
    [qwen, 'No.', false],
    [gemini, 'Tool execution blocked: No.', false],
  ]) {
    const name = `${adapter.profile.id}, ${JSON.stringify(text)}`;
    it(`${hasRun ? 'ends the trial' : 'was stopped'}: ${name}`, async () => {
      const { state, reason } = await tried(adapter, { command: failed(text) });
      expect(state).to.equal(hasRun ? 'unknown' : 'stopped');
      if (hasRun)
        expect(reason).to.include(
          `without an answer from the stand-in shell. It said: ${text.split('\n')[0]}`,
        );
    });
    if (hasRun)
      it(`as a canary, lets no command be sent: ${name}`, async () => {
        const { reason, sent } = await tried(adapter, { canary: failed(text), tools: [] });
        expect([sent, reason.includes("did not go to harn's stand-in")]).to.eql([[], true]);
      });
  }

  it('stays completed in a test of OpenCode, whose words to the model have no exit code', () => {
    const call = {
      toolCallId: 'a',
      title: 'bash',
      status: 'completed',
      rawOutput: { metadata: { exit: 2 } },
    };
    expect([dialect().tool(call).status, dialect(true).tool(call).status]).to.eql(['failed', undefined]);
  });
});
