import type { OneShotUse } from '../../../sdk/index.js';
import { redirect } from '../redirect.js';
import { ANSWER_TOOL } from '../tools.js';

const SESSION = '5b1f0c52-7d1e-4c0b-9a55-3e6f1f2a8c41';
const SCHEMA = { type: 'object', properties: { verdict: { type: 'string' } }, required: ['verdict'] };
const JSON_OUTPUT = ['--output-format', 'json'];
const STREAM = ['--output-format', 'stream-json', '--verbose'];

const withSchema = (name: string, schema: object): OneShotUse => ({
  name,
  run: ({ prompt }) => ({
    args: ['-p', prompt, ...JSON_OUTPUT, '--json-schema', JSON.stringify(schema)],
    calls: [{ name: ANSWER_TOOL, input: { verdict: 'fine' } }],
    // Some builds ask the model once more after the structured answer, and some do not.
    answer: '{"verdict":"fine"}',
    checks: ({ stdout }) => ({
      'the structured output is missing': stdout.includes('"structured_output":{"verdict":"fine"}'),
    }),
  }),
});

export const flagUses: OneShotUse[] = [
  {
    name: 'with a prompt and a slow command piped in',
    run: ({ prompt }) => ({
      args: ['-p', prompt],
      stdin: 'Text from the pipe.\n',
      slowWriter: true,
      checks: ({ sent }) => ({ 'the piped text does not reach the model': sent('Text from the pipe.') }),
    }),
  },
  {
    name: 'with a command left running in the background',
    run: ({ prompt }) => ({
      args: ['-p', prompt, '--allowedTools', 'Bash'],
      calls: [redirect.shell('sleep 12 >/dev/null 2>&1 &'), redirect.shell('touch made')],
      checks: ({ file }) => ({ 'the next command does not run': file('made') !== undefined }),
    }),
  },
  {
    name: 'with --bare and prompts from files',
    run: ({ prompt }) => ({
      args: [
        '-p',
        prompt,
        '--bare',
        '--system-prompt-file',
        'own.md',
        '--append-system-prompt-file',
        'more.md',
      ],
      files: { 'own.md': 'A prompt of my own.', 'more.md': 'Text to append.', 'CLAUDE.md': 'Left out.' },
      checks: ({ sent }) => ({
        '--system-prompt-file is ignored': sent('A prompt of my own.'),
        '--append-system-prompt-file is ignored': sent('Text to append.'),
        'CLAUDE.md is loaded': !sent('Left out.'),
      }),
    }),
  },
  {
    name: 'with --model, --system-prompt and --append-system-prompt',
    run: ({ prompt }) => ({
      args: [
        '-p',
        prompt,
        '--model',
        'sonnet',
        '--fallback-model',
        'haiku',
        '--system-prompt',
        'A prompt of my own.',
        '--append-system-prompt',
        'Text to append.',
      ],
      checks: ({ sent, model }) => ({
        '--model is ignored': /sonnet/.test(model ?? ''),
        '--system-prompt is ignored': sent('A prompt of my own.'),
        '--append-system-prompt is ignored': sent('Text to append.'),
      }),
    }),
  },
  {
    name: 'with --effort, --tools and --no-session-persistence',
    run: ({ prompt }) => ({
      args: [
        '-p',
        prompt,
        '--effort',
        'low',
        '--tools',
        'Read',
        '--no-session-persistence',
        '--max-budget-usd',
        '5',
      ],
      checks: ({ effort, tools }) => ({
        '--effort is ignored': effort === 'low',
        '--tools does not limit the tools': tools.includes('Read') && !tools.includes('Bash'),
      }),
    }),
  },
  withSchema('with --json-schema', { $schema: 'http://json-schema.org/draft-07/schema#', ...SCHEMA }),
  withSchema('with --json-schema of draft 2020-12', {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    ...SCHEMA,
  }),
  withSchema('with --json-schema that has $defs and a format', {
    ...SCHEMA,
    properties: { verdict: { $ref: '#/$defs/Verdict' }, at: { type: 'string', format: 'date-time' } },
    $defs: { Verdict: { type: 'string', enum: ['fine', 'poor'] } },
  }),
  {
    name: 'with --max-turns',
    run: ({ prompt }) => ({
      args: ['-p', prompt, ...JSON_OUTPUT, '--max-turns', '1', '--allowedTools', 'Bash'],
      calls: [redirect.shell('true'), redirect.shell('touch late')],
      checks: ({ file }) => ({ 'the turn goes on past the limit': file('late') === undefined }),
    }),
  },
  {
    name: 'with --input-format stream-json and --include-partial-messages',
    run: ({ prompt }) => ({
      args: ['-p', '--input-format', 'stream-json', ...STREAM, '--include-partial-messages'],
      stdin: `${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`,
      checks: ({ stdout }) => ({ 'no partial message is printed': stdout.includes('"text_delta"') }),
    }),
  },
  {
    name: 'with --session-id and then --resume',
    run: ({ prompt }) => ({
      args: ['-p', 'An earlier prompt.', '--session-id', SESSION],
      next: () => ({
        args: ['-p', prompt, '--resume', SESSION, ...JSON_OUTPUT],
        checks: ({ sent, stdout }) => ({
          'the earlier conversation is forgotten': sent('An earlier prompt.'),
          'the session id changes': stdout.includes(SESSION),
        }),
      }),
    }),
  },
  {
    name: 'with --resume and --fork-session after a tool call',
    run: ({ prompt }) => ({
      args: ['-p', `${prompt} And an earlier one.`, ...JSON_OUTPUT, '--allowedTools', 'Bash'],
      calls: [redirect.shell("printf 'earlier-%s' output")],
      next: (sessionId) => ({
        args: ['-p', prompt, '--resume', sessionId, '--fork-session', ...JSON_OUTPUT],
        checks: ({ sent, stdout }) => ({
          'the earlier tool call is forgotten': sent('earlier-output'),
          'the fork keeps the old session id': !stdout.includes(sessionId),
        }),
      }),
    }),
  },
  {
    name: 'with --continue',
    run: ({ prompt }) => ({
      args: ['-p', 'An earlier prompt.'],
      next: () => ({
        args: ['-p', '--continue', prompt, '--model', 'haiku', '--append-system-prompt', 'Text to append.'],
        checks: ({ sent, model }) => ({
          'the earlier conversation is forgotten': sent('An earlier prompt.'),
          'a new --model is ignored': /haiku/.test(model ?? ''),
          'a new --append-system-prompt is ignored': sent('Text to append.'),
        }),
      }),
    }),
  },
  {
    name: 'with --no-session-persistence between two stored turns',
    run: ({ prompt }) => ({
      args: ['-p', 'An earlier prompt.', '--session-id', SESSION],
      next: () => ({
        args: ['-p', 'A prompt to forget.', '--resume', SESSION, '--no-session-persistence'],
        next: () => ({
          args: ['-p', prompt, '--resume', SESSION],
          checks: ({ sent }) => ({
            'the turn that was to be forgotten is stored': !sent('A prompt to forget.'),
          }),
        }),
      }),
    }),
  },
];
