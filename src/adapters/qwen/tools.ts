import type { PolicyKind } from '../../sdk/index.js';

export const TOOLS: Record<PolicyKind, string[]> = {
  shell: ['run_shell_command', 'monitor'],
  edit: ['edit', 'write_file', 'notebook_edit'],
  web: ['web_fetch', 'web_search'],
};

/** Always removed: a subagent runs in the background, where the end of the prompt abandons it, and edits unasked. */
export const SUBAGENT_TOOL = 'agent';

export const isPolicyKind = (kind: string): kind is PolicyKind => Object.hasOwn(TOOLS, kind);
