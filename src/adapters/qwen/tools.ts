import type { PolicyKind, Rule } from '../../sdk/index.js';
import { intent } from '../../sdk/kit/index.js';

export const TOOLS: Record<PolicyKind, string[]> = {
  shell: ['run_shell_command', 'monitor'],
  edit: ['edit', 'write_file', 'notebook_edit'],
  web: ['web_fetch', 'web_search'],
};

/** Removed from a turn: a subagent runs in the background, where the end of the prompt abandons it, and edits unasked. */
export const SUBAGENT_TOOL = 'agent';

export const isPolicyKind = (kind: string): kind is PolicyKind => Object.hasOwn(TOOLS, kind);

/** Qwen Code's rules for these of harn's. Each names a whole tool, and the host judges the pattern. */
export const toolsOf = (list: Rule[]): string[] =>
  list.flatMap(({ kind }) => (isPolicyKind(kind) ? TOOLS[kind] : []));

/** What else rules and matchers may call a tool. The first is the name on the screen. */
const ALIASES: Record<string, string[]> = {
  run_shell_command: ['Shell', 'Bash', 'ShellTool'],
  monitor: ['Monitor', 'MonitorTool'],
  read_file: ['ReadFile', 'Read', 'ReadFileTool'],
  grep_search: ['Grep', 'GrepTool', 'search_file_content', 'SearchFiles'],
  edit: ['Edit', 'EditTool', 'replace'],
  write_file: ['WriteFile', 'Write', 'WriteFileTool'],
  notebook_edit: ['NotebookEdit', 'NotebookEditTool'],
  web_fetch: ['WebFetch', 'WebFetchTool'],
  agent: ['Agent', 'Task', 'task', 'AgentTool', 'TaskTool'],
  skill: ['Skill', 'SkillTool'],
};

export const namesOf = (tool: string): string[] => [
  tool,
  ...(Object.hasOwn(ALIASES, tool) ? (ALIASES[tool] ?? []) : []),
];

export const ALL_NAMES = Object.keys(ALIASES).flatMap(namesOf);

/** The tool that a name stands for, if it is one that harn can try. */
export const toolNamed = (name: string): string | undefined =>
  Object.keys(ALIASES).find((tool) => namesOf(tool).includes(name));

export const { inToolName } = intent;

/** A name that is too long for a model's API, or has other characters, is cut and ends with its FNV-1a hash. */
export function mcpToolName(server: string, tool: string): string {
  const name = `mcp__${server}__${tool}`;
  if (/^[\w-]{1,63}$/.test(name)) return name;
  const hash = name
    .split('')
    .reduce((sum, unit) => Math.imul(sum ^ unit.charCodeAt(0), 0x1000193), 0x811c9dc5);
  return `${inToolName(name).slice(0, 55)}_${(hash >>> 0).toString(36).padStart(7, '0')}`;
}
