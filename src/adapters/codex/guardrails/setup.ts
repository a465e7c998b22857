import { join } from 'node:path';
import * as z from 'zod';
import type { FoundSetup, Host, SetupRule } from '../../../sdk/index.js';
import { fields, setup } from '../../../sdk/kit/index.js';
import { readPathRules } from '../rules/paths.js';
import { readPrefixRules, ruleFiles } from '../rules/prefixes.js';
import { withoutToken } from './servers.js';

const toolsSchema = fields.listOf(z.string());

/** What hooks call the tools of `exercise`. */
const EXERCISED = ['Bash', 'apply_patch', 'Edit', 'Write'];

export function readSetup(host: Host, top: string): FoundSetup {
  const folders = setup.folders(host, top);
  const configs = setup.find(host, folders, ['.codex/config.toml', '.codex/hooks.json']).map(setup.open);
  const prefixes = ruleFiles(
    host,
    folders.map((folder) => join(folder, '.codex')),
  );
  const servers = configs.flatMap((config) =>
    setup
      .servers(config, 'mcp_servers')
      .filter(({ written }) => written.enabled !== false)
      .map((server) => ({ server, config })),
  );
  return {
    files: [...configs, ...prefixes].map(({ file }) => file),
    rules: [
      ...prefixes.flatMap(readPrefixRules),
      ...configs.flatMap((config) => readPathRules(config, host.cwd)),
      ...servers.flatMap(({ server: { file, name, written }, config }) =>
        toolsSchema.parse(written.disabled_tools).map(
          (tool, index): SetupRule => ({
            file,
            line: config.lineOf(['mcp_servers', name, 'disabled_tools', index]),
            text: `disabled_tools = ["${tool}"]`,
            decision: 'deny',
            example: { kind: 'mcp', subject: `${name}/${tool}` },
          }),
        ),
      ),
    ],
    hooks: configs.flatMap(setup.hooks).map((hook) => {
      // Hooks know the shell by another name than the model does.
      const matches = (name: string): boolean => name !== 'exec_command' && matchesName(hook.matcher, name);
      return { ...hook, ...setup.firing(hook.event, matches, EXERCISED) };
    }),
    servers: servers.map(({ server }) => withoutToken(server)),
    instructions: setup.find(host, folders, [['AGENTS.override.md', 'AGENTS.md']]),
  };
}

function matchesName(matcher: string | undefined, name: string): boolean {
  try {
    return (
      !matcher ||
      matcher === '*' ||
      new RegExp(/^[\w|]+$/.test(matcher) ? `^(${matcher})$` : matcher).test(name)
    );
  } catch {
    return false;
  }
}
