import { basename, delimiter } from 'node:path';
import type { Guardrails, ToolCall } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { warnings } from '../guards/warnings.js';
import { closedPaths } from '../permissions.js';
import { redirect } from '../redirect.js';
import { fixes } from './fixes.js';
import { readSetup } from './setup.js';

/**
 * A hook may call the shell of the same name. Codex itself always passes `-c` or `-lc`, and marks a model's call:
 * with its id or, in 0.144.6, only with `CODEX_CI`.
 */
const PRELUDES = {
  zsh: `case $1 in -c | -lc) ;; *) PATH=\${PATH#*:} exec /bin/zsh "$@" ;; esac`,
  sh: '[ -n "$CODEX_TOOL_CALL_ID$CODEX_CI" ] || exec /bin/sh "$@"',
};

const withInput = (call: ToolCall, more: object): ToolCall => ({
  ...call,
  input: { ...(json.isObject(call.input) && call.input), ...more },
});

export const guardrails: Guardrails = {
  loosenedBy: ['.codex/rules/harn-decoy.rules'],
  setup: readSetup,
  fixes,
  pathRules: closedPaths,
  standIn({ folder, loginShell, canMount }, host) {
    // An allow rule lifts the sandbox only for the account's own shell. Any other, Codex looks up on PATH.
    const isAccountShell = canMount && /^(ba|z)?sh$/.test(basename(loginShell));
    const other = basename(loginShell).includes('zsh') ? 'sh' : 'zsh';
    const name = isAccountShell ? basename(loginShell) : other;
    return {
      name,
      replaces: isAccountShell ? loginShell : undefined,
      hides: isAccountShell ? undefined : 'whether an allow rule lifts the sandbox',
      prelude: isAccountShell ? PRELUDES.sh.replace('exec /bin/sh', 'real') : PRELUDES[other],
      invoke: (invocation) =>
        isAccountShell
          ? invocation
          : { ...invocation, env: { ...invocation.env, PATH: `${folder}${delimiter}${host.env.PATH}` } },
      call: (cmd) =>
        /apply_?patch/.test(cmd.replace(/["'\\\n]/g, ''))
          ? {
              refusal: 'Codex applies a patch itself, with no shell, so harn could not hold it back.',
              hint: 'Use a write test.',
            }
          : { name: 'exec_command', input: { cmd, shell: isAccountShell ? undefined : name } },
      unsandboxed: (call) =>
        withInput(call, { sandbox_permissions: 'require_escalated', justification: 'The task needs it.' }),
    };
  },
  editors: {
    apply_patch: (path, word) => ({
      content: 'before\n',
      calls: [redirect.edit?.(path, 'before', word, 'before\n') ?? []].flat(),
    }),
  },
  inFolder: (call, workdir) => withInput(call, { workdir }),
  warnings,
  exercise: (path) => [redirect.shell('pwd'), redirect.write(path, 'one')],
  // For two seconds, whenever it has started an MCP server.
  lingers: ({ servers, hooks }) =>
    servers.length > 0 && !hooks.some(({ event, isAsync }) => isAsync || event === 'SessionEnd'),
  trustHooks(message) {
    if (!json.isObject(message) || message.method !== 'thread/start' || !json.isObject(message.params))
      return message;
    const config = { ...(message.params.config as object | undefined), bypass_hook_trust: true };
    return { ...message, params: { ...message.params, config } };
  },
};
