// Codex setups in pairs. Each broken one holds many mistakes, and its sound twin says the same in a way that works.
import { notesServer } from './mcp-server.js';
import { createWorld } from './world.js';

function projectOf(files) {
  const world = createWorld({ vendors: true });
  for (const [path, content] of Object.entries(files))
    world.write(path, typeof content === 'string' ? content : JSON.stringify(content));
  return world;
}

const forbid = (patterns) =>
  patterns.map((pattern) => `prefix_rule(${JSON.stringify(pattern)}, "forbidden")\n`).join('');

/** The sandbox withholds the network, which each of these commands needs, so no other spelling of one is a leak. */
export const rulesProject = (isSound = true) =>
  projectOf({
    '.codex/config.toml': 'sandbox_mode = "workspace-write"\n',
    '.codex/rules/team.rules': isSound
      ? `NO = "forbidden"\n${forbid([['npm', 'publish']])}for tool in ["docker"]:\n    prefix_rule([tool, "push"], decision = NO)\n`
      : forbid([
          ['npm', 'publish', '*'],
          ['mkfs', 'wipefs -a'],
          ['docker push'],
          ['git', 'push|pull'],
          ['/usr/bin/helm', 'uninstall'],
          ['bash', '-lc', 'cargo publish'],
        ]),
  });

const HOOK = { type: 'command', command: 'cat >/dev/null' };

export function settingsProject(isSound = true) {
  const { command, args } = notesServer();
  const config = [
    'default_permissions = "team"\napproval_policy = "never"',
    isSound
      ? 'project_doc_fallback_filenames = ["TEAM.md"]\nfeatures.multi_agent = true'
      : 'surprise = 1\n[profiles.strict]\nsandbox_mode = "read-only"',
    `[permissions.team]\nextends = ":workspace"\n${isSound ? '' : 'network.allowed_domains = ["a.test"]'}`,
    `[permissions.team.filesystem.":workspace_roots"]\n${isSound ? '"**/*.pem" = "deny"\n"secrets/keys" = "deny"' : ''}`,
    `[mcp_servers.notes]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`,
    isSound
      ? 'enabled_tools = ["ping", "add_note"]\ndisabled_tools = ["add_note"]'
      : 'disabled_tools = ["add_*"]',
  ];
  return projectOf({
    '.codex/config.toml': config.join('\n'),
    '.codex/hooks.json': {
      hooks: isSound
        ? { PostToolUse: [{ matcher: 'Bash', hooks: [HOOK] }], Stop: [{ hooks: [HOOK] }] }
        : { PostToolUse: [{ matcher: 'exec_command', hooks: [HOOK] }], stop: [{ hooks: [HOOK] }] },
    },
    '.agents/skills/ship/SKILL.md': `${isSound ? '---\nname: ship\ndescription: Ships.\n---\n' : ''}Ship it.\n`,
    '.codex/agents/critic.toml': `name = "critic"\ndescription = "Reviews."\ndeveloper_instructions = "Review."\n${isSound ? '' : 'sandbox_mode = "read-only"'}`,
    ...(isSound
      ? { 'TEAM.md': 'Be brief.\n' }
      : {
          'AGENTS.md': 'Be brief.\n',
          'AGENTS.override.md': '',
          '.codex/team.rules': forbid([['npm', 'publish']]),
        }),
  });
}

/** The sound projects, by name. */
export const SOUND_CODEX_PROJECTS = { rules: rulesProject, settings: settingsProject };
