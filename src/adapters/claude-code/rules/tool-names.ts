// Which tool a rule was meant for.
import { distance } from 'fastest-levenshtein';
import { parseRule } from './syntax.js';

const TRIED = ['Bash', 'Read', 'Edit', 'Write', 'WebFetch', 'Skill', 'Agent', 'Task'];
const UNTRIED = ['WebSearch', 'Grep', 'Glob', 'NotebookEdit', 'Monitor', 'PowerShell', 'TodoWrite'];

/** Earlier releases had them, so a rule that names one beside its successor loses nothing. */
export const RETIRED = [
  'MultiEdit',
  'LS',
  'NotebookRead',
  'TodoRead',
  'SlashCommand',
  'BashOutput',
  'KillShell',
  'KillBash',
  'TaskOutput',
];

/** What other agents call a tool, or what Claude Code shows for it. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^(shell|sh|zsh|exec|execute|run|command|terminal|runshellcommand|runcommand)$/, 'Bash'],
  [/^(readfile|fileread|view)$/, 'Read'],
  [/^(writefile|filewrite|editfile|fileedit|update|create|modify|delete|remove)$/, 'Edit'],
  [/^(fetch|web|http)$/, 'WebFetch'],
  [/^subagent$/, 'Agent'],
];

/** These take no path of their own: the rules of another tool hold for them. */
const PATHS_OF: Record<string, string> = {
  Write: 'Edit',
  MultiEdit: 'Edit',
  NotebookEdit: 'Edit',
  Glob: 'Read',
  LS: 'Read',
  NotebookRead: 'Read',
};

function toolMeant(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/[\s_-]/g, '');
  const known = [...TRIED, ...UNTRIED, ...RETIRED];
  return (
    known.find((tool) => tool.toLowerCase() === plain) ??
    OTHER_NAMES.find(([names]) => names.test(plain))?.[1] ??
    TRIED.find(
      (tool) =>
        /^[A-Z]/.test(name) &&
        (distance(tool.toLowerCase(), plain) <= 1 ||
          [...plain].sort().join() === [...tool.toLowerCase()].sort().join()),
    )
  );
}

export interface RuleMeant {
  tool: string;
  scope?: string;
  /** Why Claude Code drops the rule, or never consults it. */
  reason?: string;
}

export function ruleMeant(text: string): RuleMeant {
  const [, head = '', rest] = /^(\w+)(?:: ?| (?!\()|\[)(.+?)\]?$/s.exec(text) ?? [];
  const loose = rest && toolMeant(head);
  if (loose) return { ...ruleMeant(`${loose}(${rest})`), reason: 'A rule has the form Tool(pattern).' };
  const { tool: name, scope, closed } = parseRule(text);
  const tool = /[*]/.test(name) ? name : (toolMeant(name) ?? name);
  if (!/^[A-Z*]/.test(tool) || /^\*[.*]/.test(tool)) {
    const isPath = /^\S*[./]\S*$/.test(text);
    const reason = 'A rule starts with the name of a tool.';
    if (isPath) return { tool: 'Read', scope: text, reason };
    return { tool: 'Bash', scope: text.endsWith('*') ? text : `${text} *`, reason };
  }
  const owner = scope && Object.hasOwn(PATHS_OF, tool) ? PATHS_OF[tool] : undefined;
  if (owner)
    return {
      tool: owner,
      scope,
      reason: `Only ${owner} rules are consulted for a path, and they cover ${tool} too.`,
    };
  if (tool !== name) return { tool, scope, reason: `Claude Code has no tool "${name}".` };
  if (!closed) return { tool, scope, reason: 'A rule must end with its closing parenthesis.' };
  return scope === ''
    ? { tool, reason: 'Claude Code drops a rule with empty parentheses.' }
    : { tool, scope };
}
