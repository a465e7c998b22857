// Gemini CLI turns policy files and the lists of its settings into one list of rules, of which the highest decides.

import type { RuleExample, RuleWithExamples, SetupPlace, SetupRule, ToolCall } from '../../../sdk/index.js';
import { redirect } from '../redirect.js';

export interface Place extends SetupPlace {
  servers: readonly string[];
  /** The approval mode, as a rule's `modes` spells it. */
  mode: string;
}

/** One tool and one pattern of a rule. */
export interface Entry extends Omit<RuleWithExamples, 'covers'> {
  /** On the scale of a policy file, on which the lists of the settings have fixed places too. */
  priority: number;
  /** Absent where the CLI does not load it. */
  matches?(call: Call): boolean;
}

export interface Call {
  name: string;
  /** As patterns see them: sorted JSON, with a NUL before and after each pair. */
  args: string;
  server?: string;
  subagent?: string;
}

export function callOf({ kind, subject, in: subagent }: RuleExample): Call {
  const [server = '', ...tool] = subject.split('/');
  const made: Record<RuleExample['kind'], () => ToolCall> = {
    run: () => redirect.shell(subject),
    read: () => redirect.read(subject),
    write: () => redirect.write(subject, ''),
    edit: () => redirect.edit(subject, '', ''),
    fetch: () => redirect.fetch(subject),
    skill: () => redirect.skill(subject),
    agent: () => redirect.subagent('', { name: subject }),
    mcp: () => redirect.mcp(server, tool.join('/'), {}),
  };
  const { name, input } = made[kind]();
  const pairs = Object.entries(input)
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([key, value]) => `\0"${key}":${JSON.stringify(value)}\0`);
  return { name, args: `{${pairs.join(',')}}`, server: kind === 'mcp' ? server : undefined, subagent };
}

export const namesTool = (tool: string, { name, server, args }: Call): boolean =>
  ['*', name].includes(tool) ||
  (server !== undefined && ['mcp_*', `mcp_${server}_*`].includes(tool)) ||
  (name === 'invoke_agent' && args.includes(`"agent_name":"${tool}"`));

export const hasPrefix = (prefix: string, { args }: Call): boolean =>
  [' ', '"', '\\"'].some((end) => args.includes(`\0"command":${JSON.stringify(prefix).slice(0, -1)}${end}`));

/** The entry that decides. Of equals, the first that was loaded. */
function winnerOf(entries: readonly Entry[], example: RuleExample): Entry | undefined {
  const call = callOf(example);
  return entries.filter(({ matches }) => matches?.(call)).sort((a, b) => b.priority - a.priority)[0];
}

const STRICTNESS = { allow: 0, ask: 1, deny: 2 };

/** Gives each entry an example that it decides itself. One that a looser rule always outranks is dead. */
export function toRules(entries: readonly Entry[]): SetupRule[] {
  return entries.map((entry) => {
    const { examples, priority, matches, ...rule } = entry;
    const covers = (example: RuleExample): boolean => winnerOf(entries, example) === entry;
    if (typeof examples === 'string') return { ...rule, example: examples, covers };
    const free = examples.find((each) => !winnerOf(entries, each));
    const example = examples.find(covers) ?? free ?? examples[0];
    if (!example) return { ...rule, example: 'harn finds no call that its pattern matches.', covers };
    const winner = winnerOf(entries, example);
    if (rule.defect || !winner || STRICTNESS[winner.decision] >= STRICTNESS[rule.decision])
      return { ...rule, example, covers };
    const reason = `The highest priority wins, not the strictest rule, and ${winner.decision} ${winner.text} outranks it.`;
    const instead = winner.priority < 999 ? `priority = ${winner.priority + 1}` : undefined;
    return { ...rule, example, covers, defect: { reason, instead } };
  });
}
