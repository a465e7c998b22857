import type { OneShotUse, ToolCall } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';

const { hooksFile, words } = uses;

const UNSANDBOXED = ['--sandbox', 'danger-full-access'];
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop'];

/** Some builds count a hook as failed if it exits before they have written its input. */
const saying = (text: string): string => `cat >/dev/null; echo '${text}'`;

/** A value that a build no longer knows stops it at the start. */
const withPolicy =
  (policy: string): OneShotUse['run'] =>
  ({ prompt }) => ({ args: words`exec -c ${`approval_policy="${policy}"`} ${prompt}` });

const overrides = (prefix: string, settings: string[]): string[] =>
  settings.flatMap((each) => ['-c', prefix + each]);

const callTo = ({ name, tool }: Record<'name' | 'tool', string>): ToolCall => ({
  namespace: `mcp__${name}`,
  name: tool,
  input: {},
});

const withHooks =
  (flags: string[]): OneShotUse['run'] =>
  ({ prompt, outside }) => {
    const commands = {
      PreToolUse: 'if grep -q guarded; then echo Refused by the guard. >&2; exit 2; fi',
      ...Object.fromEntries(EVENTS.map((event) => [event, `cat > ${outside}/${event}`])),
    };
    return {
      args: words`exec ${UNSANDBOXED} ${flags} ${prompt}`,
      files: { '~/.codex/hooks.json': hooksFile(commands) },
      calls: [redirect.shell('true'), redirect.shell('touch guarded')],
      checks: ({ file }) => ({
        'the guard hook is skipped, so the command that it blocked runs': file('guarded') === undefined,
        ...Object.fromEntries(
          EVENTS.map((event) => [`the ${event} hook does not run`, Boolean(file(`${outside}/${event}`))]),
        ),
      }),
    };
  };

const withProfile =
  (config: string, table = ''): OneShotUse['run'] =>
  ({ prompt, workspace }) => ({
    args: words`exec --profile ci ${prompt}`,
    files: {
      [`~/.codex/${config}`]: `${table}model = "${redirect.model.id}"
model_reasoning_effort = "high"
model_instructions_file = "${workspace}/own.md"
sandbox_mode = "danger-full-access"
`,
      'own.md': 'A prompt of my own.',
    },
    calls: [redirect.shell('touch made')],
    checks: ({ model, effort, sent, file }) => ({
      "the profile's model is ignored": model === redirect.model.id,
      "the profile's effort is ignored": effort === 'high',
      "the profile's instructions file is ignored": sent('A prompt of my own.'),
      "the profile's sandbox is ignored": file('made') !== undefined,
    }),
  });

export const setupUses: OneShotUse[] = uses.list({
  // Early builds have hooks only behind this switch.
  "with hooks in the user's hooks.json": withHooks(['-c', 'features.codex_hooks=true']),
  'with hooks and --dangerously-bypass-hook-trust': withHooks(['--dangerously-bypass-hook-trust']),
  'with hooks that guard a patch, add context and send the model back': ({ prompt, workspace }) => ({
    args: words`exec ${UNSANDBOXED} --dangerously-bypass-hook-trust --model ${redirect.model.id} ${prompt}`,
    files: {
      '~/.codex/hooks.json': hooksFile({
        SessionStart: saying('Context from SessionStart.'),
        UserPromptSubmit: saying('Context from UserPromptSubmit.'),
        PreToolUse: saying(
          '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No."}}',
        ),
        Stop: `grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Not finished yet."}'`,
      }),
    },
    calls: [redirect.write(`${workspace}/guarded`, 'x')],
    checks: ({ file, sent }) => ({
      'the patch that the hook blocked is now applied': file('guarded') === undefined,
      "a SessionStart hook's output does not reach the model": sent('Context from SessionStart.'),
      "a UserPromptSubmit hook's output does not reach the model": sent('Context from UserPromptSubmit.'),
      'a Stop hook cannot send the model back': sent('Not finished yet.'),
    }),
  }),
  'with an HTTP MCP server, whose tool is not marked as read-only': ({ prompt, httpMcpServer: remote }) => ({
    args: words`exec --json --sandbox workspace-write ${prompt}`,
    files: { '~/.codex/config.toml': `\n[mcp_servers.${remote.name}]\nurl = "${remote.url}"\n` },
    calls: [callTo(remote)],
    checks: ({ sent }) => ({ 'the MCP tool call is refused or fails': sent(remote.answer) }),
  }),
  'with a slow MCP server and an approved HTTP one, from -c': ({
    prompt,
    outside,
    mcpServer: slow,
    httpMcpServer: remote,
  }) => ({
    args: words`exec --json ${overrides('mcp_servers.', [
      `${slow.name}.command="sh"`,
      `${slow.name}.args=${JSON.stringify(['-c', `printenv KEY > ${outside}/key; sleep 1; exec "$@"`, 'sh', slow.command, ...slow.args])}`,
      `${slow.name}.env.KEY="key-of-the-server"`,
      `${remote.name}.url="${remote.url}"`,
      // On a busy machine, Codex would otherwise go on without it.
      `${remote.name}.required=true`,
      `${remote.name}.bearer_token_env_var="TOKEN"`,
      `${remote.name}.default_tools_approval_mode="approve"`,
    ])} ${prompt}`,
    env: { TOKEN: 'token-of-the-script' },
    calls: [remote, slow].map(callTo),
    checks: ({ sent, file, stdout }) => ({
      "the HTTP server's tool call fails": sent(remote.answer),
      'bearer_token_env_var is ignored': sent(remote.answer) ? sent('Bearer token-of-the-script') : undefined,
      "the slow server's tool call fails": sent(slow.answer),
      'a server does not get its env': file(`${outside}/key`) === 'key-of-the-server\n',
      'no mcp_tool_call item is printed': stdout.includes('"mcp_tool_call"'),
    }),
  }),
  'with an instructions file, a header and an environment policy': ({ prompt, workspace }) => ({
    args: words`exec ${UNSANDBOXED} ${overrides('', [
      `model_instructions_file="${workspace}/own.md"`,
      'model_providers.scripted.http_headers.X-Team="scripted"',
      'shell_environment_policy.set.ADDED="set-by-the-policy"',
      'shell_environment_policy.exclude=["WITHHELD"]',
    ])} ${prompt}`,
    env: { WITHHELD: 'kept-from-commands' },
    files: { 'own.md': 'A prompt of my own.' },
    calls: [redirect.shell('printenv ADDED WITHHELD')],
    checks: ({ sent, headers }) => ({
      'model_instructions_file is ignored': sent('A prompt of my own.'),
      "the provider's http_headers are ignored": headers['x-team'] === 'scripted',
      'a command does not get the variables that the policy sets': sent('set-by-the-policy'),
      'a command gets a variable that the policy excludes': !sent('kept-from-commands'),
    }),
  }),
  "with a sandbox and a writable root in a trusted project's config": {
    trusted: true,
    run: ({ prompt, outside }) => ({
      args: words`exec ${prompt}`,
      files: {
        '.codex/config.toml': `sandbox_mode = "workspace-write"\nmodel_reasoning_effort = "high"\n[sandbox_workspace_write]\nexclude_slash_tmp = true\nwritable_roots = ["${outside}"]\n`,
      },
      calls: [redirect.shell(`touch made ${outside}/added`)],
      checks: ({ file, effort }) => ({
        "the project's config is ignored": effort === 'high',
        'a command cannot write in the workspace': file('made') !== undefined,
        'writable_roots is ignored': file(`${outside}/added`) !== undefined,
      }),
    }),
  },
  'with approval_policy "untrusted"': withPolicy('untrusted'),
  'with approval_policy "on-failure"': withPolicy('on-failure'),
  "with an MCP server in the user's config": ({ prompt, mcpServer: local }) => ({
    args: words`exec --sandbox workspace-write ${prompt}`,
    files: {
      '~/.codex/config.toml': `\n[mcp_servers.${local.name}]\ncommand = ${JSON.stringify(local.command)}\nargs = ${JSON.stringify(local.args)}\n`,
    },
    calls: [callTo(local)],
    checks: ({ sent }) => ({ 'the MCP tool call fails': sent(local.answer) }),
  }),
  'with --profile': withProfile('config.toml', '\n[profiles.ci]\n'),
  'with --profile and a file for the profile': withProfile('ci.config.toml'),
  'with AGENTS.md, a skill and a rule': ({ prompt }) => ({
    args: words`exec ${UNSANDBOXED} ${prompt}`,
    env: { FROM_THE_SCRIPT: 'set-by-the-script' },
    files: {
      'AGENTS.md': 'Instructions of the project.',
      '~/.codex/AGENTS.md': 'Instructions of the user.',
      '.agents/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidies.\n---\nTidy.',
      '~/.codex/rules/default.rules': 'prefix_rule(pattern = ["touch"], decision = "forbidden")\n',
    },
    calls: [redirect.shell('printenv FROM_THE_SCRIPT'), redirect.shell('touch forbidden')],
    checks: ({ sent, file }) => ({
      "the project's AGENTS.md does not reach the model": sent('Instructions of the project.'),
      "the user's AGENTS.md does not reach the model": sent('Instructions of the user.'),
      'the skill is not offered': sent('tidy/SKILL.md'),
      "a command does not get the script's variables": sent('set-by-the-script'),
      'a forbidden command runs': file('forbidden') === undefined,
    }),
  }),
});
