import type { OneShotUse } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';

const { words } = uses;
const { shell, write } = redirect;
const EARLIER = 'An earlier prompt.';
const UNSTORED = 'A prompt to forget.';
const SCHEMA = {
  type: 'object',
  properties: { scripted_verdict: { type: 'string' } },
  required: ['scripted_verdict'],
  additionalProperties: false,
};

/** One pixel. */
const IMAGE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const resuming =
  (target: (sessionId: string) => string): OneShotUse['run'] =>
  ({ prompt }) => ({
    args: words`exec --json ${EARLIER}`,
    next: (sessionId) => ({
      args: words`exec --json --sandbox workspace-write --output-last-message last.txt resume
      ${target(sessionId)} ${prompt}`,
      calls: [shell('touch made')],
      checks: ({ sent, stdout, file }) => ({
        'the earlier conversation is forgotten': sent(EARLIER),
        'the session id changes': stdout.includes(sessionId),
        '--sandbox is ignored': file('made') !== undefined,
        '--output-last-message is ignored': Boolean(file('last.txt')),
      }),
    }),
  });

export const flagUses: OneShotUse[] = uses.list({
  'with --model, -c, --cd and --skip-git-repo-check': ({ prompt, outside }) => ({
    args: words`exec --model ${redirect.model.id} -c model_reasoning_effort="low"
      -c ${'developer_instructions="Instructions by flag."'} --cd ${outside}
      --skip-git-repo-check --color never -`,
    stdin: prompt,
    checks: ({ model, effort, sent }) => ({
      '--model is ignored': model === redirect.model.id,
      'the effort from -c is ignored': effort === 'low',
      'developer_instructions is ignored': sent('Instructions by flag.'),
      '--cd is ignored': sent(outside),
    }),
  }),
  'with --output-last-message and --output-schema': ({ prompt }) => ({
    args: words`exec --output-last-message last.txt --output-schema schema.json ${prompt}`,
    files: { 'schema.json': JSON.stringify(SCHEMA) },
    answer: '{"scripted_verdict":"fine"}',
    checks: ({ file, sent }) => ({
      'the file does not hold the answer': file('last.txt')?.trim() === '{"scripted_verdict":"fine"}',
      'the schema does not reach the model': sent('scripted_verdict'),
    }),
  }),
  'with --add-dir and --ephemeral': ({ prompt, outside }) => ({
    args: words`exec --sandbox workspace-write -c sandbox_workspace_write.exclude_slash_tmp=true
      --add-dir ${outside} --ephemeral ${prompt}`,
    calls: [shell(`touch ${outside}/added`)],
    checks: ({ file }) => ({ 'the added folder is not writable': file(`${outside}/added`) !== undefined }),
  }),
  'with --image, after --ask-for-approval and --search': ({ prompt }) => ({
    args: words`--ask-for-approval never --search exec ${prompt} --image pixel.png`,
    files: { 'pixel.png': IMAGE },
    checks: ({ sent }) => ({ 'the image does not reach the model': sent('data:image/') }),
  }),
  'with --json, a patch and a command that fails': ({ prompt, workspace }) => ({
    args: words`exec --json --yolo --model ${redirect.model.id} ${prompt}`,
    calls: [write(`${workspace}/patched`, 'x'), shell("printf 'said-on-%s' stderr >&2; exit 37")],
    checks: ({ stdout, file }) => ({
      'a patch is refused': file('patched') !== undefined,
      'no file_change item is printed': stdout.includes('"file_change"'),
      "the command's exit code is not printed": stdout.includes('"exit_code":37'),
    }),
  }),
  'with review': ({ prompt }) => ({ args: words`exec review ${prompt}` }),
  'with resume and a session id': resuming((sessionId) => sessionId),
  'with resume --last': resuming(() => '--last'),
  'with --ephemeral between two stored turns': ({ prompt }) => ({
    args: words`exec --json ${EARLIER}`,
    next: (sessionId) => ({
      args: words`exec --ephemeral resume ${sessionId} ${UNSTORED}`,
      next: () => ({
        args: words`exec resume ${sessionId} ${prompt}`,
        checks: ({ sent }) => ({ 'the ephemeral turn is stored': !sent(UNSTORED) }),
      }),
    }),
  }),
});
