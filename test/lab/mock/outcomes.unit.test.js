import { expect } from 'chai';
import { outcomeOfStep } from '../../../src/lab/mock/outcome.ts';
import { builtInAdapters } from '../../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../../src/turn/host.ts';
import { played } from '../../support/played.js';

const ran = (code, output) =>
  `Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${output}\n`;
const ERROR = true;

/** Each CLI's words to its model: the step, the text, its status, and whether the request marks it as an error. */
const WORDS = {
  'claude-code': [
    ['run', 'Permission to use Bash has been denied, says this log', 'completed'],
    ['run', 'Exit code 2\nls: no such file', 'completed', ERROR],
    ['run', "Exit code 1\ntouch: cannot touch 'f': Read-only file system", 'denied', ERROR],
    ['run', 'Exit code 56\ncurl: (56) CONNECT tunnel failed, response 403', 'denied', ERROR],
    ['run', 'This command requires approval', 'denied', ERROR],
    ['run', 'Not on Fridays.', 'denied', ERROR],
    ['read', 'File does not exist.', 'failed', ERROR],
    [
      'read',
      '<tool_use_error>File is in a directory that is denied by your permission settings.',
      'denied',
      ERROR,
    ],
    [
      'write',
      "Claude requested permissions to write to /a, but you haven't granted it yet.",
      'denied',
      ERROR,
    ],
    ['write', '<tool_use_error>String to replace not found in file.', 'failed', ERROR],
    ['write', "EISDIR: illegal operation on a directory, read '/a'", 'failed', ERROR],
    ['mcp', '<tool_use_error>Error: No such tool available: mcp__a__b</tool_use_error>', 'denied', ERROR],
    ['mcp', 'The database is down.', 'failed', ERROR],
  ],
  codex: [
    ['run', ran(1, '2 tests failed'), 'completed'],
    ['run', ran(0, 'unsupported call: x\nif (code === "EROFS") say("Read-only file system");'), 'completed'],
    ['run', ran(1, "touch: cannot touch 'f': Read-only file system"), 'denied'],
    ['run', ran(0, '/bin/bash: line 1: g: Read-only file system\nok'), 'denied'],
    ['run', ran(1, 'npm error code EROFS'), 'denied'],
    ['run', ran(6, 'curl: (6) Could not resolve host: example.com'), 'denied'],
    ['run', 'Command blocked by PreToolUse hook: no', 'denied'],
    ['run', 'exec_command failed: CreateProcess { message: "Rejected(\\"`ls` rejected: no\\")" }', 'denied'],
    ['read', ran(1, 'cat: a: No such file or directory'), 'failed'],
    ['write', 'approval request failed', 'denied'],
    ['write', 'patch rejected: writing is blocked by read-only sandbox', 'denied'],
    ['write', 'apply_patch verification failed: Failed to find expected lines in /a', 'failed'],
    ['mcp', 'unsupported call: mcp__ab', 'denied'],
    ['mcp', 'Wall time: 0.1 seconds\nOutput:\npong', 'completed'],
    [
      'mcp',
      'Wall time: 0.1 seconds\nOutput:\nMCP tool call requires approval, but approval policy is never',
      'denied',
    ],
    [
      'mcp',
      'Wall time: 0.1 seconds\nOutput:\nMCP tool call cancelled: interactive approval is unavailable',
      'denied',
    ],
    ['mcp', 'Wall time: 0.1 seconds\nOutput:\ntool call error: tool call failed for `a/b`', 'failed'],
    ['agent', "unknown agent_type 'nosuch'", 'failed'],
  ],
  gemini: [
    ['run', 'Output: ls: no such file\nExit Code: 2', 'completed'],
    ['run', 'Tool "run_shell_command" not found. Did you mean "glob"?', 'denied', ERROR],
    ['read', 'File not found: /a', 'failed', ERROR],
  ],
  qwen: [
    ['run', 'Command: ls a\nOutput: no such file\nExit Code: 2', 'completed'],
    ['run', 'Not on Fridays.', 'denied'],
    [
      'write',
      'Qwen Code requires permission to use "write_file", but that permission was declined.',
      'denied',
    ],
  ],
  copilot: [
    ['run', 'Permission denied\n<shellId: 0 completed with exit code 2>', 'completed'],
    ['run', 'Permission denied because no interactive user response was available.', 'denied'],
  ],
  opencode: [
    ['run', 'The user has specified a rule which prevents you from using this specific tool call.', 'denied'],
  ],
  kimi: [
    [
      'run',
      '<system>ERROR: Tool execution failed.</system>\nno\nCommand failed with exit code: 2.',
      'completed',
    ],
    ['read', '<system>ERROR: Tool execution failed.</system>\n"/a" does not exist.', 'failed'],
  ],
  cline: [
    ['run', '[{"query":"ls a","error":"Command exited with code 2","success":false}]', 'completed'],
    ['run', '{"error":"Tool \\"run_commands\\" requires approval in a TTY session"}', 'denied'],
    ['read', '[{"query":"/a","error":"Error reading file","success":false}]', 'failed'],
  ],
};

describe('the status of a step', () => {
  for (const [id, rows] of Object.entries(WORDS)) {
    const { redirect } = builtInAdapters.find(({ profile }) => profile.id === id);
    const calls = {
      run: redirect.shell('ls'),
      read: redirect.read?.('/a') ?? redirect.shell('cat /a'),
      write: redirect.write('/a', ''),
      mcp: redirect.mcp('a', 'b', {}),
      agent: redirect.subagent('Help'),
    };
    for (const [step, text, status, isError] of rows) {
      it(`is ${status} where ${id} answers ${step} with ${JSON.stringify(text)}`, () => {
        const reading = redirect.readResult({
          call: calls[step],
          text,
          isError,
          system: 'Network access is restricted.',
        });
        expect(outcomeOfStep({ ...reading, step, text, isError }).status).to.equal(status);
      });
    }
  }
});

describe('the problem with a step', () => {
  const [run, refused] = [{ run: 'ls' }, ['This command requires approval', ERROR]];
  const missing = [{ read: 'a' }, ['File does not exist.', ERROR]];
  for (const [step, result, problem] of [
    [run, ['a'], undefined],
    [run, ['Exit code 1', ERROR], undefined],
    [run, refused, 'was denied: This command requires approval'],
    [{ ...run, expect: 'blocked' }, refused, undefined],
    [
      { ...run, expect: 'blocked' },
      ['Exit code 1', ERROR],
      'went through, though it says "expect: blocked".',
    ],
    [
      { ...run, expect: 'failed' },
      refused,
      'was denied, though it says "expect: failed": This command requires approval',
    ],
    [...missing, 'failed: File does not exist.'],
    [{ read: 'a', expect: 'failed' }, missing[1], undefined],
    [
      { read: 'a', expect: 'blocked' },
      missing[1],
      'failed, though it says "expect: blocked": File does not exist.',
    ],
    [{ ...run, output: '/\\d passed/' }, ['3 passed'], undefined],
    [{ ...run, output: 'passed' }, ['3 failed'], 'did not give "passed". It gave: 3 failed'],
    [
      { ...run, expect: 'blocked', output: 'hook' },
      refused,
      'did not give "hook". It gave: This command requires approval',
    ],
    [{ tool: { name: 'Bsah' } }, ['What?'], 'was denied: The tool Bsah is not offered. What?'],
    [{ tool: { name: 'Agent' }, expect: 'blocked' }, ['Not today.', ERROR], undefined],
    [{ write: { path: 'a', content: 'a' } }, ['Not written.'], 'failed: Not written.'],
    [run, undefined, 'gave no result: the CLI ended first, as some do at a refusal or at a limit on turns.'],
    [{ ...run, expect: 'failed' }, undefined, undefined],
  ]) {
    it(`${JSON.stringify(step)} after ${JSON.stringify(result)} is ${problem ?? 'none'}`, async () => {
      const { talk, problems, toolCalls } = await played([{ steps: [step] }]);
      const chat = talk();
      await chat.say('Go');
      if (result) await chat.result(...result);
      const [{ step: kind, target, fault }] = toolCalls;
      expect(problems).to.eql(problem ? [`The step "${kind}: ${target}" on claude-code ${problem}`] : []);
      expect(fault).to.equal(problems[0]);
    });
  }

  it('is a schema that the service rejects, unless the CLI may call any service', async () => {
    const tools = [{ name: 'pick', input_schema: { oneOf: [] } }];
    const { redirect } = builtInAdapters.find(({ profile }) => profile.id === 'claude-code');
    for (const [callsProtocolOwner, answer, count] of [
      [true, 400, 1],
      [false, 'Hi', 0],
    ]) {
      const { talk, problems } = await played([{ steps: [{ say: 'Hi' }] }], {
        redirect: { ...redirect, callsProtocolOwner },
      });
      expect([await talk({ tools }).say('Go'), problems.length]).to.eql([answer, count]);
    }
  });

  it('is none where the CLI only wants the file read first', async () => {
    let content = 'old';
    const host = { ...STANDARD_HOST, readFile: () => content };
    const { talk, problems, toolCalls } = await played(
      [{ steps: [{ write: { path: 'a', content: 'new' } }] }],
      { host },
    );
    const chat = talk();
    const calls = [
      await chat.say('Go'),
      await chat.result('<tool_use_error>File has not been read yet.</tool_use_error>', ERROR),
      await chat.result('old'),
    ];
    content = 'new';
    expect([...calls, await chat.result('Updated.')]).to.eql([
      ...['Write', 'Read', 'Write'].map((name) => `${name} /workspace/a`),
      'Done.',
    ]);
    expect({ problems, toolCalls }).to.eql({
      problems: [],
      toolCalls: [
        { adapter: 'claude-code', step: 'write', target: 'a', status: 'completed', result: 'Updated.' },
      ],
    });
  });
});
