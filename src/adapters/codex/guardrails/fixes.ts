import { join } from 'node:path';
import type { Fixes, FixPlace, SetupChange } from '../../../sdk/index.js';
import { intent, setup } from '../../../sdk/kit/index.js';
import { spelling, withStatement } from '../rules/statements.js';
import { plainCommands } from './commands.js';
import { closePath, openGit, profileOf, setting, TRUST } from './profile-edits.js';

/** The usual sandbox keeps commands from these by itself. */
const WITHHELD = /^(network|processes|write (~|\.\.|\.git|\.codex)\/.*)$/;

function forbid(pattern: string, { host, setup: found }: FixPlace): SetupChange[] | string {
  const [words, second] = plainCommands(pattern.replace(/(?<=\w)\*$/, '')) ?? [];
  if (!words || second) return 'A rule of Codex holds only the plain words that a command starts with.';
  const file =
    found.files.find((each) => each.startsWith(join(host.cwd, '.codex/rules/'))) ??
    join(host.cwd, '.codex/rules/default.rules');
  const statement = `prefix_rule(pattern = ${spelling(words)}, decision = "forbidden")`;
  const text = `add the forbidden rule ${words.join(' ')}`;
  return [
    setup.change(file, text, (source) => withStatement(source.text, statement), {
      costs: ['A forbidden rule refuses every command that starts with its words.'],
      requires: TRUST,
    }),
  ];
}

export const fixes: Fixes = {
  confinesTools: true,

  rule({ kind, pattern, decision }, place) {
    // Codex runs what no rule covers, and its sandbox hinders only a commit.
    if (decision === 'allow') return pattern === 'git commit' ? openGit(place) : [];
    if (kind === 'run')
      return decision === 'deny'
        ? forbid(pattern, place)
        : 'Codex runs each command that no rule matches, and a rule misses the same command in other words.';
    if (kind === 'fetch') return 'Codex has no web tool of its own.';
    if (kind === 'mcp') {
      const [server = '', tool = ''] = pattern.split(/\/(.*)/s);
      return [setting(place, ['mcp_servers', server, 'tools', tool, 'approval_mode'], 'prompt')];
    }
    return decision === 'ask' && kind === 'read' ? '' : closePath(kind, pattern, place);
  },

  withhold(need, place, through) {
    if (need === 'environment')
      return [
        setting(place, ['shell_environment_policy', 'ignore_default_excludes'], false, [
          'Commands do not get a variable with KEY, SECRET or TOKEN in its name.',
        ]),
      ];
    const { verb = 'write', path } = intent.splitNeed(need);
    if (!WITHHELD.test(need)) return closePath(verb, path, place);
    if (through) return 'An allow rule lifts the sandbox of Codex.';
    const sandbox = place.setup.sandboxes?.at(-1);
    const { name, table, changes } = profileOf(place);
    if (table && need === 'network')
      return [
        setting(place, ['permissions', name, 'network', 'enabled'], false, [
          'Commands cannot reach the network.',
        ]),
      ];
    return sandbox && /full-access/.test(sandbox.text)
      ? changes
      : (sandbox?.openings ?? []).flatMap(({ opens, undo }) => (opens(need) && undo) || []);
  },
};
