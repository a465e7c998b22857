import type { Host, Invocation, Refusal, TurnRequest } from '../../sdk/index.js';
import { userMessage } from './input.js';
import { hookEventArgs } from './notices/hook-runs.js';
import { holdsPrompt, PREFLIGHT } from './notices/preflight.js';
import { withOptions } from './options/options.js';
import { guardRequests, permissionFlags, refuseRules } from './permissions/flags.js';
import { refuseEscapes } from './sandbox.js';
import { schemaArgument } from './schema.js';

export const PROMPT_TOOL = '--permission-prompt-tool';

const BASE_ARGS = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
  ...['--include-partial-messages', PROMPT_TOOL, 'stdio'],
];

/** Set for the children of a Claude Code session. Some versions refuse to start under them. */
const NESTING_MARKERS = [
  'CLAUDECODE',
  'CLAUDE_CODE_ENTRYPOINT',
  'CLAUDE_CODE_CHILD_SESSION',
  'CLAUDE_CODE_SESSION_ID',
  'CLAUDE_EFFORT',
];

export function plan(request: TurnRequest, host: Host): Invocation | Refusal {
  const { model, effort, maxTurns, resume } = request;
  const unsafe = refuseRules(request, host) ?? (request.sandbox && refuseEscapes(request, host));
  if (unsafe) return unsafe;
  const schema = request.schema && schemaArgument(request.schema);
  if (typeof schema === 'object') return schema;

  const flags = {
    model,
    effort,
    'max-turns': maxTurns,
    resume,
    'json-schema': schema,
    ...permissionFlags(request, host),
  };
  const args = Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}`, String(value)] : []));
  const invocation: Invocation = {
    // MCP servers run outside the sandbox.
    args: [...BASE_ARGS, ...args, ...(request.sandbox ? ['--strict-mcp-config'] : [])],
    optionalArgs: hookEventArgs(request, host),
    env: {
      ...Object.fromEntries(NESTING_MARKERS.map((name) => [name, undefined])),
      // This variable beats the flag.
      ...(effort && { CLAUDE_CODE_EFFORT_LEVEL: undefined }),
      // Only this tells whether more follows a result.
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    input: [
      ...guardRequests(request, host),
      ...PREFLIGHT,
      ...(holdsPrompt(request) ? [] : [userMessage(request.prompt, request)]),
    ],
  };
  return withOptions(invocation, request, host);
}
