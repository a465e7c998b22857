import type { PolicyKind, ToolKind } from '../../sdk/index.js';

/** Every tool of a kind, since a rule for one leaves the others open. */
export const POLICY_TOOLS: Record<PolicyKind, string[]> = {
  shell: ['Bash', 'Monitor', 'PowerShell'],
  edit: ['Edit', 'Write', 'NotebookEdit'],
  web: ['WebFetch', 'WebSearch'],
};

/** Claude Code takes a structured answer as a call to this tool. */
export const ANSWER_TOOL = 'StructuredOutput';

const KINDS = Object.entries({ ...POLICY_TOOLS, read: ['Read', 'Glob', 'Grep'], agent: ['Agent', 'Task'] });

export function kindOf(name: string): ToolKind {
  if (name.startsWith('mcp__')) return 'mcp';
  return (KINDS.find(([, names]) => names.includes(name))?.[0] as ToolKind | undefined) ?? 'other';
}
