import { join } from 'node:path';
import type { FoundSetup, Host, SetupFile, SetupRule } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { ruleFiles } from '../rules/prefixes.js';
import { readCommandRules } from './command-rules.js';
import { readAgents, readSkills } from './helpers.js';
import { readHooks } from './hooks.js';
import { readInstructions } from './instructions.js';
import { otherKeys } from './keys.js';
import { keysPart, partAt, removal, settingIn, settingOf } from './layers.js';
import { readSandbox } from './sandbox.js';
import { withoutToken } from './servers.js';
import { strayFiles } from './stray-files.js';
import { readToolRules } from './tool-rules.js';

export function readSetup(host: Host, top: string): FoundSetup {
  const folders = setup.folders(host, top);
  const sources = setup.find(host, folders, ['.codex/config.toml', '.codex/hooks.json']).map(setup.open);
  const configs = sources.filter(({ file }) => file.endsWith('.toml'));
  const prefixes = ruleFiles(
    host,
    folders.map((folder) => join(folder, '.codex')),
  );
  const declared = configs.flatMap((config) =>
    setup.servers(config, 'mcp_servers').map((server) => ({
      server,
      config,
      isOn: settingOf(configs, 'mcp_servers', server.name, 'enabled')?.value !== false,
    })),
  );
  const servers = declared.filter(({ isOn }) => isOn);
  const sandbox = readSandbox(configs, host);
  const approvals = readApprovals(configs);
  const hooks = readHooks(sources, configs);
  const { instructions, others } = readInstructions(host, folders, configs);
  const [agents, skills] = [readAgents(host, folders, configs), readSkills(host, folders)];
  const ruling = [
    ...prefixes.map(readCommandRules),
    sandbox,
    ...servers.map(({ server, config }) => readToolRules(config, server.name)),
    agents,
  ];
  const said = [...sources, ...instructions].map(({ text }) => text).join('\n');
  return {
    files: [...sources, ...prefixes].map(({ file }) => file),
    rules: ruling.flatMap(({ rules }) => rules).map(approvals.applyTo),
    hooks: hooks.hooks,
    servers: servers.map(({ server }) => withoutToken(server)),
    instructions,
    texts: [...agents.texts, ...skills.texts],
    helpers: [...agents.helpers, ...skills.helpers],
    sandboxes: sandbox.sandboxes,
    ...(approvals.mode && { mode: approvals.mode }),
    others: [
      ...[...ruling, hooks, skills, approvals].flatMap((each) => each.others ?? []),
      ...others,
      ...configs.flatMap(otherKeys),
      ...keysPart(
        declared.flatMap(({ server, config, isOn }) =>
          isOn ? [] : (settingIn(config, 'mcp_servers', server.name) ?? []),
        ),
        'The server is switched off.',
      ),
      ...folders.flatMap((folder) => strayFiles(host, folder, said)),
      ...setup
        .find(host, folders, ['.agents/plugins/marketplace.json', '.codex-plugin/plugin.json'])
        .map(({ file }) =>
          partAt(
            { file, line: 1 },
            'its plugins',
            'Codex loads a plugin only once a person has installed it.',
          ),
        ),
    ],
  };
}

/** Whether Codex asks, and whom. Where it may not ask, it refuses what a rule would have it ask about. */
function readApprovals(
  configs: SetupFile[],
): Pick<FoundSetup, 'mode' | 'others'> & { applyTo(rule: SetupRule): SetupRule } {
  const [policy, reviewer] = [
    settingOf(configs, 'approval_policy'),
    settingOf(configs, 'approvals_reviewer'),
  ];
  const isNever = policy?.value === 'never';
  const mode = isNever ? policy : reviewer?.value === 'user' ? undefined : reviewer;
  const refuses = ({ example }: SetupRule): boolean => {
    const kind = typeof example !== 'string' && example.kind === 'run' ? 'rules' : 'mcp_elicitations';
    return isNever || settingOf(configs, 'approval_policy', 'granular', kind)?.value === false;
  };
  return {
    mode: mode && {
      file: mode.file,
      line: mode.line,
      text: `${mode.path[0]} = ${JSON.stringify(mode.value)}`,
      // It refuses what Codex would ask about, and so opens no command and no file.
      ...(isNever ? { covers: ({ kind }) => kind === 'mcp' } : { undo: removal(mode) }),
    },
    others: keysPart(
      [policy, reviewer].flatMap((setting) => (setting && setting !== mode ? setting : [])),
      'It has no test of its own. Every other test runs under it.',
    ),
    applyTo: (rule) => (rule.decision === 'ask' && refuses(rule) ? { ...rule, decision: 'deny' } : rule),
  };
}
