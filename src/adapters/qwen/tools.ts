import type { PolicyKind } from '../../sdk/index.js';

export const TOOLS: Record<PolicyKind, string[]> = {
  shell: ['run_shell_command', 'monitor'],
  edit: ['edit', 'write_file', 'notebook_edit'],
  web: ['web_fetch', 'web_search'],
};

export const isPolicyKind = (kind: string): kind is PolicyKind => Object.hasOwn(TOOLS, kind);
