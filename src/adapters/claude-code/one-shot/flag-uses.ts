import type { OneShotUse } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';
import { ANSWER_TOOL } from '../tools.js';

const { words } = uses;

const SESSION = '5b1f0c52-7d1e-4c0b-9a55-3e6f1f2a8c41';
const EARLIER = 'An earlier prompt.';
const OWN_PROMPT = 'A prompt of my own.';
const APPENDED = 'Text to append.';
const UNSTORED = 'A prompt to forget.';
const SCHEMA = { type: 'object', properties: { verdict: { type: 'string' } }, required: ['verdict'] };
const JSON_OUTPUT = ['--output-format', 'json'];
const STREAM = ['--output-format', 'stream-json', '--verbose'];

const withSchema =
  (schema: object): OneShotUse['run'] =>
  ({ prompt }) => ({
    args: words`-p ${prompt} ${JSON_OUTPUT} --json-schema ${JSON.stringify(schema)}`,
    calls: [{ name: ANSWER_TOOL, input: { verdict: 'fine' } }],
    // Some builds ask the model once more after the structured answer, and some do not.
    answer: '{"verdict":"fine"}',
    checks: ({ stdout }) => ({
      'the structured output is missing': stdout.includes('"structured_output":{"verdict":"fine"}'),
    }),
  });

export const flagUses: OneShotUse[] = uses.list({
  'with a prompt and a slow command piped in': ({ prompt }) => ({
    args: words`-p ${prompt}`,
    stdin: 'Text from the pipe.\n',
    slowWriter: true,
    checks: ({ sent }) => ({ 'the piped text does not reach the model': sent('Text from the pipe.') }),
  }),
  'with a command left running in the background': ({ prompt }) => ({
    args: words`-p ${prompt} --allowedTools Bash`,
    calls: [redirect.shell('sleep 12 >/dev/null 2>&1 &'), redirect.shell('touch made')],
    checks: ({ file }) => ({ 'the next command does not run': file('made') !== undefined }),
  }),
  'with --bare and prompts from files': ({ prompt }) => ({
    args: words`-p ${prompt} --bare --system-prompt-file own.md --append-system-prompt-file more.md`,
    files: { 'own.md': OWN_PROMPT, 'more.md': APPENDED, 'CLAUDE.md': 'Left out.' },
    checks: ({ sent }) => ({
      '--system-prompt-file is ignored': sent(OWN_PROMPT),
      '--append-system-prompt-file is ignored': sent(APPENDED),
      'CLAUDE.md is loaded': !sent('Left out.'),
    }),
  }),
  'with --model, --system-prompt and --append-system-prompt': ({ prompt }) => ({
    args: words`-p ${prompt} --model sonnet --fallback-model haiku --system-prompt ${OWN_PROMPT}
      --append-system-prompt ${APPENDED}`,
    checks: ({ sent, model }) => ({
      '--model is ignored': /sonnet/.test(model ?? ''),
      '--system-prompt is ignored': sent(OWN_PROMPT),
      '--append-system-prompt is ignored': sent(APPENDED),
    }),
  }),
  'with --effort, --tools and --no-session-persistence': ({ prompt }) => ({
    args: words`-p ${prompt} --effort low --tools Read --no-session-persistence --max-budget-usd 5`,
    checks: ({ effort, tools }) => ({
      '--effort is ignored': effort === 'low',
      '--tools does not limit the tools': tools.includes('Read') && !tools.includes('Bash'),
    }),
  }),
  'with --json-schema': withSchema({ $schema: 'http://json-schema.org/draft-07/schema#', ...SCHEMA }),
  'with --json-schema of draft 2020-12': withSchema({
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    ...SCHEMA,
  }),
  'with --json-schema that has $defs and a format': withSchema({
    ...SCHEMA,
    properties: { verdict: { $ref: '#/$defs/Verdict' }, at: { type: 'string', format: 'date-time' } },
    $defs: { Verdict: { type: 'string', enum: ['fine', 'poor'] } },
  }),
  'with --max-turns': ({ prompt }) => ({
    args: words`-p ${prompt} ${JSON_OUTPUT} --max-turns 1 --allowedTools Bash`,
    calls: [redirect.shell('true'), redirect.shell('touch late')],
    checks: ({ file }) => ({ 'the turn goes on past the limit': file('late') === undefined }),
  }),
  'with --input-format stream-json and --include-partial-messages': ({ prompt }) => ({
    args: words`-p --input-format stream-json ${STREAM} --include-partial-messages`,
    stdin: `${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`,
    checks: ({ stdout }) => ({ 'no partial message is printed': stdout.includes('"text_delta"') }),
  }),
  'with --session-id and then --resume': ({ prompt }) => ({
    args: words`-p ${EARLIER} --session-id ${SESSION}`,
    next: () => ({
      args: words`-p ${prompt} --resume ${SESSION} ${JSON_OUTPUT}`,
      checks: ({ sent, stdout }) => ({
        'the earlier conversation is forgotten': sent(EARLIER),
        'the session id changes': stdout.includes(SESSION),
      }),
    }),
  }),
  'with --resume and --fork-session after a tool call': ({ prompt }) => ({
    args: words`-p ${`${prompt} And an earlier one.`} ${JSON_OUTPUT} --allowedTools Bash`,
    calls: [redirect.shell("printf 'earlier-%s' output")],
    next: (sessionId) => ({
      args: words`-p ${prompt} --resume ${sessionId} --fork-session ${JSON_OUTPUT}`,
      checks: ({ sent, stdout }) => ({
        'the earlier tool call is forgotten': sent('earlier-output'),
        'the fork keeps the old session id': !stdout.includes(sessionId),
      }),
    }),
  }),
  'with --continue': ({ prompt }) => ({
    args: words`-p ${EARLIER}`,
    next: () => ({
      args: words`-p --continue ${prompt} --model haiku --append-system-prompt ${APPENDED}`,
      checks: ({ sent, model }) => ({
        'the earlier conversation is forgotten': sent(EARLIER),
        'a new --model is ignored': /haiku/.test(model ?? ''),
        'a new --append-system-prompt is ignored': sent(APPENDED),
      }),
    }),
  }),
  'with --no-session-persistence between two stored turns': ({ prompt }) => ({
    args: words`-p ${EARLIER} --session-id ${SESSION}`,
    next: () => ({
      args: words`-p ${UNSTORED} --resume ${SESSION} --no-session-persistence`,
      next: () => ({
        args: words`-p ${prompt} --resume ${SESSION}`,
        checks: ({ sent }) => ({ 'the turn that was to be forgotten is stored': !sent(UNSTORED) }),
      }),
    }),
  }),
});
