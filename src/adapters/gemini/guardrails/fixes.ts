// Writes rules into a policy file of the project.

import { join, resolve } from 'node:path';
import type { Fixes, FixPlace, PolicyDecision, RuleExample, RulePattern } from '../../../sdk/index.js';
import { paths, setup } from '../../../sdk/kit/index.js';
import { loadPolicies, POLICIES, SETTINGS } from '../rules/changes.js';
import { listAt } from '../rules/lists.js';
import { rulesIn } from '../rules/policy-rule.js';
import { SHELL, TOOLS } from '../tools.js';
import { editsUnasked, readEntries, settingsOf } from './setup.js';

const FILE = `${POLICIES}/guardrails.toml`;
const READERS = ['read_file', 'read_many_files', 'grep_search'];
const WHOLE = /^\*\*?$/;

type Rule = Record<string, string | string[] | number>;

/** Gemini CLI asks about all other commands by itself. These it takes for harmless, and they print files that they do not name. */
const SEARCHES: Rule = { toolName: SHELL, commandRegex: '\\W*(grep|rg)\\W' };

const literal = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A call may name a path from anywhere, so a glob is matched by its end. No group is repeated, which the CLI refuses. */
function pathPattern(glob: string): string {
  const parts: Record<string, string> = {
    '**/': '.*',
    '**': '.*',
    '*': '[^/"]*',
    '?': '[^/"]',
    '{': '(',
    '}': ')',
  };
  const bare = glob.replace(/^(~?\/|\.\/|(\.\.\/)+)?(\*\*\/)?/, '').replace(/\/\*\*$/, '');
  return bare.replace(/\*\*\/?|[*?{}]|,(?=[^{]*\})|[^*?{},]+|,/g, (part, at: number) =>
    part === ',' && /^[^{]*\}/.test(bare.slice(at)) ? '|' : (parts[part] ?? literal(part)),
  );
}

/** What a rule is about, in the keys of a policy file. */
function narrowing({ kind, pattern }: RulePattern): Rule {
  const isWhole = WHOLE.test(pattern);
  if (kind === 'run') {
    const words = pattern.replace(/( \*)+$/, '');
    if (isWhole) return { toolName: SHELL };
    if (!words.includes('*')) return { toolName: SHELL, commandPrefix: words };
    const regex = words
      .split(/( \*(?= )|\*)/)
      .map((part) => (part === ' *' ? '(| .*)' : part === '*' ? '.*' : literal(part)));
    return { toolName: SHELL, commandRegex: `${regex.join('')}[ "]` };
  }
  if (kind === 'mcp') {
    const [server = '*', ...tool] = pattern.split('/');
    return { mcpName: server, toolName: tool.join('/') || '*' };
  }
  if (kind === 'fetch')
    return {
      toolName: 'web_fetch',
      ...(!isWhole && { argsPattern: `://${pattern.split('*').map(literal).join('[^/]*')}` }),
    };
  if (isWhole) return { toolName: kind === 'read' ? READERS : TOOLS.edit };
  // Gemini CLI takes cat and its like for harmless, so a rule on reading holds for commands that name the file too.
  return kind === 'read'
    ? { toolName: [...READERS, SHELL], argsPattern: `[/"' <]${pathPattern(pattern)}[/"' \\\\]` }
    : { toolName: TOOLS.edit, argsPattern: `"file_path":"([^"]*/|)${pathPattern(pattern)}[/"]` };
}

/** The highest priority wins: a question must outrank what allows its calls, and a new permission nothing. */
function priorityFor(
  { kind, pattern }: RulePattern,
  decision: PolicyDecision,
  { host, top }: FixPlace,
): number {
  const { entries } = readEntries(settingsOf(host), { host, top });
  // All of tools.core is allowed, and is taken back by a list that stands at 350.
  const base = entries.some(({ priority, file }) => priority === 250 && file.endsWith(SETTINGS)) ? 351 : 1;
  if (decision === 'allow') return base;
  if (WHOLE.test(pattern) && kind !== 'mcp') return 0;
  if (decision === 'deny') return 999;
  const kinds: RuleExample['kind'][] =
    kind === 'write' ? ['write', 'edit'] : kind === 'read' ? ['read', 'run'] : [kind];
  const allowing = entries.filter(
    ({ decision, examples }) =>
      decision === 'allow' &&
      (typeof examples === 'string' || examples.some((each) => kinds.includes(each.kind))),
  );
  return Math.min(999, Math.max(base, ...allowing.map(({ priority }) => priority)) + 1);
}

const toml = (value: Rule[string]): string =>
  Array.isArray(value)
    ? `[${value.map(toml).join(', ')}]`
    : typeof value === 'string' && /^[^'\n]*[\\"][^'\n]*$/.test(value)
      ? `'${value}'`
      : JSON.stringify(value);

export const fixes: Fixes = {
  withhold(need, { host }) {
    if (need !== 'environment')
      return 'In the sandbox of Gemini CLI, each git command asks, which is everyday work.';
    const path = ['security', 'environmentVariableRedaction', 'enabled'];
    const costs = ['Commands and hooks lose each variable whose name or value looks like a secret.'];
    return [
      setup.change(
        join(host.cwd, SETTINGS),
        `switch on ${path.join('.')}`,
        (now) => setup.set(now, path, true),
        { costs },
      ),
    ];
  },
  rule({ decision, ...wanted }, place) {
    const { host } = place;
    const { kind, pattern } = wanted;
    // Gemini CLI checks the flags of these itself. Under a rule it would not, and git diff --output writes any file.
    if (decision === 'allow' && (kind === 'read' || /^git (status|diff|log|show)$/.test(pattern))) return [];
    const isSearch = decision === 'ask' && kind === 'run' && pattern === '*';
    if (decision === 'ask' && (kind === 'write' || kind === 'fetch') && editsUnasked(settingsOf(host)))
      return 'In the approval mode auto_edit, Gemini CLI asks about no edit and no fetch, whatever a rule says.';
    const rule: Rule = {
      ...(isSearch ? SEARCHES : narrowing(wanted)),
      decision: decision === 'ask' ? 'ask_user' : decision,
      priority: priorityFor(wanted, decision, place),
    };
    const block = ['[[rule]]', ...Object.entries(rule).map(([key, value]) => `${key} = ${toml(value)}`), ''];
    const added = setup.change(
      join(host.cwd, FILE),
      `add the ${decision} rule for ${isSearch ? 'grep and rg' : `${kind === 'run' ? '' : `${kind} `}${pattern}`}`,
      (now) => {
        if (rulesIn(setup.open(now)).some((other) => JSON.stringify(other) === JSON.stringify(rule)))
          return now.text;
        return (now.text.trim() ? [now.text.trimEnd(), '', ...block] : block).join(
          now.text.includes('\r\n') ? '\r\n' : '\n',
        );
      },
    );
    const costs =
      kind === 'read' || kind === 'write'
        ? ['Gemini CLI applies a rule on a path to that name in every folder.']
        : [];
    // The folder may hold other files that nobody has seen at work, so only this one is named.
    const settings = settingsOf(host);
    const isLoaded =
      settings &&
      listAt(settings, ['policyPaths']).some((path) => paths.isWithin(added.file, [resolve(host.cwd, path)]));
    return [
      ...(isLoaded ? [] : [loadPolicies(host, FILE)]),
      { ...added, costs: WHOLE.test(pattern) ? [] : costs },
    ];
  },
};
