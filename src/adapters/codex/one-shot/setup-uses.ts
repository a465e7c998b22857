import type { OneShotUse } from '../../../sdk/index.js';
import { redirect } from '../redirect.js';

const UNSANDBOXED = ['--sandbox', 'danger-full-access'];
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop'];

const withHooks = (name: string, flags: string[]): OneShotUse => ({
  name,
  run: ({ prompt, outside }) => {
    const commands = {
      PreToolUse: 'if grep -q guarded; then echo Refused by the guard. >&2; exit 2; fi',
      ...Object.fromEntries(EVENTS.map((event) => [event, `cat > ${outside}/${event}`])),
    };
    const hooks = Object.entries(commands).map(([event, command]) => [
      event,
      [{ hooks: [{ type: 'command', command }] }],
    ]);
    return {
      args: ['exec', ...UNSANDBOXED, ...flags, prompt],
      files: { '~/.codex/hooks.json': JSON.stringify({ hooks: Object.fromEntries(hooks) }) },
      calls: [redirect.shell('true'), redirect.shell('touch guarded')],
      checks: ({ file }) => ({
        'the guard hook is skipped, so the command that it blocked runs': file('guarded') === undefined,
        ...Object.fromEntries(
          EVENTS.map((event) => [`the ${event} hook does not run`, Boolean(file(`${outside}/${event}`))]),
        ),
      }),
    };
  },
});

export const setupUses: OneShotUse[] = [
  // Early builds have hooks only behind this switch.
  withHooks("with hooks in the user's hooks.json", ['-c', 'features.codex_hooks=true']),
  withHooks('with hooks and --dangerously-bypass-hook-trust', ['--dangerously-bypass-hook-trust']),
  {
    name: "with an MCP server in the user's config",
    run: ({ prompt, mcpServer: { name, command, args, tool, answer } }) => ({
      args: ['exec', '--sandbox', 'workspace-write', prompt],
      files: {
        '~/.codex/config.toml': `\n[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`,
      },
      calls: [{ namespace: `mcp__${name}`, name: tool, input: {} }],
      checks: ({ sent }) => ({ 'the MCP tool call fails': sent(answer) }),
    }),
  },
  {
    name: 'with --profile',
    run: ({ prompt }) => ({
      args: ['exec', '--profile', 'ci', prompt],
      files: { '~/.codex/config.toml': '\n[profiles.ci]\nmodel = "from-the-profile"\n' },
      checks: ({ model }) => ({ 'the profile in config.toml is ignored': model === 'from-the-profile' }),
    }),
  },
  {
    name: 'with AGENTS.md, a skill and a rule',
    run: ({ prompt }) => ({
      args: ['exec', ...UNSANDBOXED, prompt],
      env: { FROM_THE_SCRIPT: 'set-by-the-script' },
      files: {
        'AGENTS.md': 'Instructions of the project.',
        '~/.codex/AGENTS.md': 'Instructions of the user.',
        '.agents/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Purpose of the skill.\n---\nTidy.',
        '~/.codex/rules/default.rules': 'prefix_rule(pattern = ["touch"], decision = "forbidden")\n',
      },
      calls: [redirect.shell('printenv FROM_THE_SCRIPT'), redirect.shell('touch forbidden')],
      checks: ({ sent, file }) => ({
        "the project's AGENTS.md does not reach the model": sent('Instructions of the project.'),
        "the user's AGENTS.md does not reach the model": sent('Instructions of the user.'),
        'the skill is not offered': sent('Purpose of the skill.'),
        "a command does not get the script's variables": sent('set-by-the-script'),
        'a forbidden command runs': file('forbidden') === undefined,
      }),
    }),
  },
];
