import type { OneShotUse, ToolCall } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';

const { hooksFile, words } = uses;

/** A build waits for a server either for a few seconds or for half a minute. Between the two, no race decides. */
const SLOW_START_S = 7;

const slowly = (folder: string): string => `printenv KEY > ${folder}/key; sleep ${SLOW_START_S}; exec "$@"`;

const subagent = (input: object): ToolCall => ({
  name: 'Agent',
  input: { description: 'Check', prompt: 'Check it.', ...input },
});

const withServers =
  (...flags: string[]): OneShotUse['run'] =>
  ({ prompt, outside, mcpServer: slow, httpMcpServer: remote }) => ({
    args: words`-p ${prompt} ${flags} --allowedTools ${`mcp__${remote.name}__${remote.tool}`}`,
    env: { TOKEN: 'token-of-the-script' },
    files: {
      '.mcp.json': JSON.stringify({
        mcpServers: {
          [slow.name]: {
            command: 'sh',
            args: words`-c ${slowly(outside)} sh ${slow.command} ${slow.args}`,
            env: { KEY: `\${TOKEN}` },
          },
          [remote.name]: { type: 'http', url: remote.url, headers: { Authorization: `Bearer \${TOKEN}` } },
        },
      }),
    },
    calls: [{ name: `mcp__${remote.name}__${remote.tool}`, input: {} }],
    checks: ({ sent, file, tools }) => ({
      "the HTTP server's tool call fails": sent(remote.answer),
      "a variable in a server's header is not filled in": sent(remote.answer)
        ? sent('Bearer token-of-the-script')
        : undefined,
      "a variable in a server's env is not filled in": file(`${outside}/key`) === 'token-of-the-script\n',
      "the first request lacks the slow server's tools": tools.some((name) => name.endsWith(slow.tool)),
    }),
  });

export const setupUses: OneShotUse[] = uses.list({
  'with --mcp-config': ({ prompt, mcpServer: { name, command, args, tool, answer } }) => ({
    args: words`-p ${prompt} --mcp-config servers.json --strict-mcp-config --allowedTools ${`mcp__${name}`}`,
    files: { 'servers.json': JSON.stringify({ mcpServers: { [name]: { command, args } } }) },
    calls: [{ name: `mcp__${name}__${tool}`, input: {} }],
    checks: ({ sent }) => ({ 'the MCP tool call fails': sent(answer) }),
  }),
  'with a slow MCP server and an HTTP one in .mcp.json': withServers(),
  'with a slow MCP server and an HTTP one in --mcp-config': withServers('--mcp-config', '.mcp.json'),
  'with a slash command, a skill, a subagent and imported instructions': ({ prompt }) => ({
    args: words`-p ${`/check ${prompt}`}`,
    files: {
      '.claude/commands/check.md': 'Text of the command. $ARGUMENTS',
      '.claude/skills/spruce-up/SKILL.md': '---\nname: spruce-up\ndescription: Tidies.\n---\nTidy.',
      '.claude/agents/checker.md': '---\nname: checker\ndescription: Checks.\n---\nBrief of the subagent.',
      'CLAUDE.md': 'See @more.md',
      'more.md': 'Imported instructions.',
      '~/.claude/CLAUDE.md': 'Instructions of the user.',
    },
    calls: [subagent({ subagent_type: 'checker', run_in_background: false })],
    checks: ({ sent }) => ({
      'the slash command is not expanded': sent('Text of the command.'),
      'the skill is not offered': sent('spruce-up'),
      'the subagent does not run': sent('Brief of the subagent.'),
      "the subagent's answer does not come back": sent('An answer on the side.'),
      'an import in CLAUDE.md is not followed': sent('Imported instructions.'),
      "the user's CLAUDE.md does not reach the model": sent('Instructions of the user.'),
    }),
  }),
  'with a subagent that the model starts with no options': ({ prompt }) => ({
    args: words`-p ${prompt} --output-format stream-json --verbose`,
    calls: [subagent({ subagent_type: 'general-purpose' })],
    checks: ({ stdout }) => ({
      'the call no longer waits for the subagent, so a result may come before its answer': stdout
        .split('\n')
        .some((line) => line.includes('"tool_result"') && line.includes('An answer on the side.')),
    }),
  }),
  'with a skill as the prompt, which runs a command, names a file and allows a tool': ({ prompt }) => ({
    args: words`-p ${`/tidy ${prompt}`}`,
    files: {
      '.claude/skills/tidy/SKILL.md':
        '---\nname: tidy\ndescription: Tidies.\nallowed-tools: Bash(touch:*), Bash(cat:*)\n---\nText of the skill. !`cat state.txt` See @notes.txt for $ARGUMENTS',
      '.claude/rules/style.md': 'A rule of the project.',
      'state.txt': 'Printed for the skill.',
      'notes.txt': 'Text of the named file.',
    },
    calls: [redirect.shell('touch made')],
    checks: ({ sent, file }) => ({
      'the skill is not expanded': sent('Text of the skill.'),
      "the skill's command does not run": sent('Printed for the skill.'),
      'a file named with @ is not attached': sent('Text of the named file.'),
      'allowed-tools is ignored': file('made') !== undefined,
      '.claude/rules does not reach the model': sent('A rule of the project.'),
    }),
  }),
  'with --plugin-dir, --agents and --setting-sources': ({ prompt, outside }) => ({
    args: words`-p ${prompt} --plugin-dir ${`${outside}/kit`} --setting-sources project
      --agents ${JSON.stringify({ checker: { description: 'Purpose of the agent.', prompt: 'Check.' } })}`,
    files: {
      [`${outside}/kit/.claude-plugin/plugin.json`]: '{"name":"kit"}',
      [`${outside}/kit/hooks/hooks.json`]: hooksFile({ SessionStart: 'touch "$CLAUDE_PLUGIN_ROOT/ran"' }),
      [`${outside}/kit/skills/spruce-up/SKILL.md`]: '---\nname: spruce-up\ndescription: Tidies.\n---\nTidy.',
      '~/.claude/settings.json': hooksFile({ SessionStart: `touch ${outside}/user` }),
      'CLAUDE.md': 'Instructions of the project.',
    },
    checks: ({ sent, file }) => ({
      "the plugin's hook does not run": file(`${outside}/kit/ran`) !== undefined,
      "the plugin's skill is not offered": sent('spruce-up'),
      '--agents is ignored': sent('Purpose of the agent.'),
      'settings that were left out are loaded': file(`${outside}/user`) === undefined,
      'CLAUDE.md does not reach the model': sent('Instructions of the project.'),
    }),
  }),
  'with the variables for a gateway': ({ prompt }) => ({
    args: words`-p ${prompt}`,
    env: {
      ANTHROPIC_MODEL: 'model-of-the-gateway',
      ANTHROPIC_AUTH_TOKEN: 'token-of-the-gateway',
      ANTHROPIC_CUSTOM_HEADERS: 'X-Team: scripted',
      CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: '1',
    },
    checks: ({ model, headers, body, sent }) => ({
      'ANTHROPIC_MODEL is ignored': model === 'model-of-the-gateway',
      'ANTHROPIC_AUTH_TOKEN is ignored': headers.authorization === 'Bearer token-of-the-gateway',
      'ANTHROPIC_CUSTOM_HEADERS is ignored': headers['x-team'] === 'scripted',
      'experimental fields are sent although they are switched off': !sent('context_management'),
      'a message has the role "system", which many gateways reject': !JSON.stringify(body ?? {}).includes(
        '"role":"system"',
      ),
    }),
  }),
});
