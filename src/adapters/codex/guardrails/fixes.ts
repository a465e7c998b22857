import { join } from 'node:path';
import type { Fixes, FixPlace, PolicyDecision, SetupChange } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { spelling, withStatement } from '../rules/statements.js';
import { plainCommands } from './commands.js';
import { closePath, profileOf, setting, TRUST } from './profile-edits.js';

const DECISIONS: Record<PolicyDecision, string> = { allow: 'allow', ask: 'prompt', deny: 'forbidden' };
/** The usual sandbox keeps commands from these by itself. */
const WITHHELD = /^(network|processes|write (~|\.\.|\.git|\.codex)\/.*)$/;

function commandRule(
  pattern: string,
  decision: PolicyDecision,
  { host, setup: found }: FixPlace,
): SetupChange[] | string {
  // Codex runs a command that no rule covers, and only one that writes to .git must be let out of the sandbox.
  if (decision === 'allow' && !/^git (add|commit)$/.test(pattern)) return [];
  if (pattern === '*') return 'Codex cannot ask about every command and still run the tests unasked.';
  const [words, second] = plainCommands(pattern.replace(/(?<=\w)\*$/, '')) ?? [];
  if (!words || second) return 'A rule of Codex holds only the plain words that a command starts with.';
  const file =
    found.files.find((each) => each.endsWith('.rules')) ?? join(host.cwd, '.codex/rules/default.rules');
  const statement = `prefix_rule(pattern = ${spelling(words)}, decision = "${DECISIONS[decision]}")`;
  const text = `add the ${DECISIONS[decision]} rule ${words.join(' ')}`;
  return [setup.change(file, text, (source) => withStatement(source.text, statement), { requires: TRUST })];
}

export const fixes: Fixes = {
  rule({ kind, pattern, decision }, place) {
    if (kind === 'run') return commandRule(pattern, decision, place);
    if (decision === 'allow') return [];
    if (kind === 'fetch') return 'Codex has no web tool of its own.';
    if (kind === 'mcp') {
      const [server = '', tool = ''] = pattern.split(/\/(.*)/s);
      return [setting(place, ['mcp_servers', server, 'tools', tool, 'approval_mode'], 'prompt')];
    }
    return kind === 'read' && decision === 'ask' ? '' : closePath(kind, pattern, place);
  },

  withhold(need, place, through) {
    if (need === 'environment')
      return [
        setting(place, ['shell_environment_policy', 'ignore_default_excludes'], false, [
          'Commands do not get a variable with KEY, SECRET or TOKEN in its name.',
        ]),
      ];
    const [, kind, pattern = ''] = /^(read|write) (.*)$/s.exec(need) ?? [];
    if (!WITHHELD.test(need)) return closePath(kind === 'read' ? kind : 'write', pattern, place);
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
