// Over ACP, Gemini CLI runs no tool hook and no subagent, and prints no warning. Headless it does, as in a terminal.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Host, Invocation, Normalizer, OtherMode } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';
import { launch } from '../launch.js';
import { HOOK_ASKS, hookAsked } from '../refusals.js';
import { userFolder } from '../settings.js';
import { agentFiles, nameOf } from './helpers.js';

const { objectOf, text } = fields;

const eventSchema = objectOf({
  type: text,
  role: text,
  content: text,
  tool_id: text,
  status: text,
  output: text,
  error: objectOf({ message: text }),
});

/**
 * Bash runs this before each hook. Headless, a hook's question would hang the run, and a denial with "continue": false
 * would end it, so both become plain denials. Every other answer passes as it is.
 */
const ANSWERS = String.raw`unset BASH_ENV
[ -n "$GEMINI_CLI_IN_SHELL" ] || [ -z "$GEMINI_SESSION_ID" ] || exec > >(
  said=$(cat)
  says() { [[ $said =~ ^[[:space:]]*\{.*\"decision\"[[:space:]]*:[[:space:]]*\"($1)\".*\}[[:space:]]*$ ]]; }
  if says ask; then said='{"decision":"deny","reason":"${HOOK_ASKS}"}'; fi
  if says 'deny|block'; then said=$(sed 's/"continue"/"stops"/' <<<"$said"); fi
  printf %s "$said"
)
`;

/** Gemini CLI loads a project's subagent once a person has seen its very text. */
function acknowledged(host: Host): Invocation['folder'] {
  const hashes = agentFiles(host).map((agent) => [
    nameOf(agent),
    createHash('sha256').update(agent.text).digest('hex'),
  ]);
  const files = { 'agents.json': JSON.stringify({ [host.cwd]: Object.fromEntries(hashes) }) };
  return { path: join(userFolder(host), 'acknowledgments'), files };
}

function normalize(): Normalizer {
  let answer = '';
  return {
    receive(message) {
      const {
        type,
        role,
        content = '',
        tool_id: id,
        status,
        output,
        error,
      } = eventSchema.parse(message) ?? {};
      if (type === 'message' && role === 'assistant') answer += content;
      if (type === 'result')
        return {
          outcome:
            status === 'success'
              ? { text: answer }
              : { error: { code: 'vendor', message: error?.message ?? 'The run failed.' } },
        };
      if (type !== 'tool_result' || !id) return undefined;
      const [name = ''] = id.split('__');
      return {
        events: [
          {
            type: 'tool',
            id,
            name,
            kind: 'other',
            status: status === 'success' ? 'completed' : 'failed',
            output,
          },
        ],
      };
    },
  };
}

export const headless: OtherMode = {
  plan(request, host) {
    // Servers that a turn is given come over ACP.
    const planned = launch({ ...request, mcpServers: undefined }, host);
    if ('refusal' in planned) return planned;
    return {
      args: [...planned.args.filter((arg) => arg !== '--acp'), '--output-format=stream-json'],
      // At a lower level, a bash whose stdin is a socket takes itself for a remote login, and skips BASH_ENV.
      env: { BASH_ENV: '{file:answers.sh}', SHLVL: '2' },
      files: { ...planned.files, 'answers.sh': ANSWERS },
      folder: acknowledged(host),
      input: request.prompt,
    };
  },
  normalize,
  // Over ACP, deny rules also give way to the mode auto_edit, and to a question about leaving the sandbox.
  keepsMore: ({ hooks, mode, sandboxes = [], rules }) =>
    hooks.some(({ canRefuse }) => canRefuse) ||
    ((mode !== undefined || sandboxes.length > 0) && rules.some(({ decision }) => decision === 'deny')),
  hookAsked,
};
