// Over ACP, Gemini CLI runs no tool hook and no subagent, and prints no warning. Headless it does, as in a terminal.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Host, Invocation, Normalizer, OtherMode } from '../../../sdk/index.js';
import { fields, shell } from '../../../sdk/kit/index.js';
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
 * Headless, a hook's question would hang the run, and a denial with "continue": false would end it, so both become
 * plain denials. The reasons of all hooks are joined, so only a denial keeps its own. It parses as Gemini CLI does, and
 * what is no answer to that passes as it is.
 */
const REWORD = `const said = require('fs').readFileSync(0, 'utf8');
let answer;
try {
  answer = JSON.parse(said.trim());
  if (typeof answer === 'string') answer = JSON.parse(answer);
} catch {}
const { decision, reason, continue: goesOn } = Object(answer);
const change =
  decision === 'deny' || decision === 'block' ? { continue: undefined, reason: reason || 'No reason provided' }
  : goesOn === false ? undefined
  : decision === 'ask' ? { decision: 'deny', reason: '${HOOK_ASKS}', stopReason: undefined }
  : reason && { reason: undefined };
process.stdout.write(change ? JSON.stringify({ ...answer, ...change }) : said);`;

/** Bash runs this before each hook. */
const ANSWERS = `unset BASH_ENV
[ -n "$GEMINI_CLI_IN_SHELL" ] || [ -z "$GEMINI_SESSION_ID" ] || exec > >(
  said=$(cat)
  case $said in
  *decision* | *reason*) printf %s "$said" | NODE_OPTIONS= ${shell.quote(process.execPath)} -e ${shell.quote(REWORD)} ;;
  *) printf %s "$said" ;;
  esac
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
