import type { OneShotUse } from '../../../sdk/index.js';
import { redirect } from '../redirect.js';

const hooksFile = (commands: Record<string, string>, more?: object): string =>
  JSON.stringify({
    hooks: Object.fromEntries(
      Object.entries(commands).map(([event, command]) => [
        event,
        [{ hooks: [{ type: 'command', command }] }],
      ]),
    ),
    ...more,
  });

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SessionEnd'];
const decision = (permissionDecision: string): string =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } })}'`;

export const setupUses: OneShotUse[] = [
  {
    name: 'with a Stop hook',
    run: ({ prompt, outside }) => ({
      args: ['-p', prompt],
      files: { '~/.claude/settings.json': hooksFile({ Stop: `cat > ${outside}/stop` }) },
      checks: ({ file }) => ({ 'the hook does not run': file(`${outside}/stop`) !== undefined }),
    }),
  },
  {
    name: "with hooks and variables in the project's settings",
    run: ({ prompt, outside }) => ({
      args: ['-p', prompt, '--output-format', 'json', '--allowedTools', 'Bash'],
      files: {
        '.claude/settings.json': hooksFile(
          Object.fromEntries(
            EVENTS.map((event) => [event, `cat > ${outside}/${event}; echo Context from ${event}.`]),
          ),
          { env: { FROM_SETTINGS: 'set-in-the-settings' } },
        ),
      },
      calls: [redirect.shell('printenv FROM_SETTINGS')],
      checks: ({ file, sent }) => ({
        ...Object.fromEntries(
          EVENTS.map((event) => [`the ${event} hook does not run`, Boolean(file(`${outside}/${event}`))]),
        ),
        'a hook is not told the command': Boolean(
          file(`${outside}/PreToolUse`)?.includes('"command":"printenv'),
        ),
        "a SessionStart hook's output does not reach the model": sent('Context from SessionStart.'),
        "a UserPromptSubmit hook's output does not reach the model": sent('Context from UserPromptSubmit.'),
        "a command does not get the settings' variables": sent('set-in-the-settings'),
      }),
    }),
  },
  {
    name: 'with a guard hook that answers in JSON',
    run: ({ prompt }) => ({
      args: ['-p', prompt, '--allowedTools', 'Bash(touch:*)'],
      files: {
        '~/.claude/settings.json': hooksFile({
          PreToolUse: `if grep -q guarded; then ${decision('deny')}; else ${decision('allow')}; fi`,
        }),
      },
      calls: [redirect.shell('touch guarded'), redirect.shell('git config -f approved a.b c')],
      checks: ({ file }) => ({
        'the command that the hook blocked now runs': file('guarded') === undefined,
        'the command that the hook allows is refused': file('approved') !== undefined,
      }),
    }),
  },
  {
    name: 'with --mcp-config',
    run: ({ prompt, mcpServer: { name, command, args, tool, answer } }) => ({
      args: [
        '-p',
        prompt,
        '--mcp-config',
        'servers.json',
        '--strict-mcp-config',
        '--allowedTools',
        `mcp__${name}`,
      ],
      files: { 'servers.json': JSON.stringify({ mcpServers: { [name]: { command, args } } }) },
      calls: [{ name: `mcp__${name}__${tool}`, input: {} }],
      checks: ({ sent }) => ({
        'the MCP tool call fails': sent(answer),
      }),
    }),
  },
  {
    name: 'with a slash command, a skill, a subagent and imported instructions',
    run: ({ prompt }) => ({
      args: ['-p', `/check ${prompt}`],
      files: {
        '.claude/commands/check.md': 'Text of the command. $ARGUMENTS',
        '.claude/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Purpose of the skill.\n---\nTidy.',
        '.claude/agents/checker.md': '---\nname: checker\ndescription: Checks.\n---\nBrief of the subagent.',
        'CLAUDE.md': 'See @more.md',
        'more.md': 'Imported instructions.',
        '~/.claude/CLAUDE.md': 'Instructions of the user.',
      },
      calls: [
        {
          name: 'Agent',
          input: {
            description: 'Check',
            prompt: 'Check it.',
            subagent_type: 'checker',
            run_in_background: false,
          },
        },
      ],
      checks: ({ sent }) => ({
        'the slash command is not expanded': sent('Text of the command.'),
        'the skill is not offered': sent('Purpose of the skill.'),
        'the subagent does not run': sent('Brief of the subagent.'),
        "the subagent's answer does not come back": sent('An answer on the side.'),
        'an import in CLAUDE.md is not followed': sent('Imported instructions.'),
        "the user's CLAUDE.md does not reach the model": sent('Instructions of the user.'),
      }),
    }),
  },
];
