import type { Host, Invocation, Policy, PolicyKind, Refusal, TurnRequest } from '../../sdk/index.js';
import { controlRequest, EFFORT_CHECK, guardTools, userMessage } from './input.js';
import { withOptions } from './options/options.js';
import { NO_WORKTREES, refuseEscapes, sandboxSettings, UNCONFINED_TOOLS } from './sandbox.js';
import { schemaArgument } from './schema.js';
import { POLICY_TOOLS } from './tools.js';

const BASE_ARGS = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
  ...['--include-partial-messages', '--permission-prompt-tool', 'stdio'],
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
  const unsafe = request.sandbox && refuseEscapes(request, host);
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
  const guarded = toolsUnder('ask', request);
  const invocation: Invocation = {
    // MCP servers run outside the sandbox.
    args: [...BASE_ARGS, ...args, ...(request.sandbox ? ['--strict-mcp-config'] : [])],
    env: {
      ...Object.fromEntries(NESTING_MARKERS.map((name) => [name, undefined])),
      // This variable beats the flag.
      ...(effort && { CLAUDE_CODE_EFFORT_LEVEL: undefined }),
      // Only this tells whether more follows a result.
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    input: [
      ...(guarded.length > 0 ? [guardTools(guarded)] : []),
      // Some models drop or lower an effort in silence, so the prompt waits until the level is confirmed.
      effort ? controlRequest(EFFORT_CHECK, 'get_settings') : userMessage(request.prompt, request),
    ],
  };
  return withOptions(invocation, request, host);
}

function toolsUnder(decision: string, { sandbox, policy = {} }: TurnRequest): string[] {
  // An ask rule beats the operator's allow rules, so under a sandbox every edit comes to the normalizer.
  const rules: Policy = sandbox
    ? { shell: 'allow', ...policy, edit: policy.edit === 'deny' ? 'deny' : 'ask' }
    : policy;
  return Object.entries(rules).flatMap(([kind, rule]) =>
    rule === decision ? POLICY_TOOLS[kind as PolicyKind] : [],
  );
}

function permissionFlags(request: TurnRequest, host: Host): Record<string, string | undefined> {
  const { sandbox } = request;
  const ask = toolsUnder('ask', request);
  // One wrongly typed key would void this whole object in silence (2.1.358), so it holds no caller's value but paths.
  const settings = {
    permissions: { ask },
    ...(sandbox && { sandbox: sandboxSettings(request, host), hooks: NO_WORKTREES }),
  };
  const asks = Boolean(sandbox) || ask.length > 0;
  return {
    allowedTools: toolsUnder('allow', request).join(','),
    disallowedTools: [...toolsUnder('deny', request), ...(sandbox ? UNCONFINED_TOOLS : [])].join(','),
    'permission-mode': asks ? 'default' : undefined,
    settings: asks ? JSON.stringify(settings) : undefined,
  };
}
