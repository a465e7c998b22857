import type { PolicyKind, RuleExample } from '../../sdk/index.js';

export const SHELL = 'run_shell_command';

export const TOOLS: Record<PolicyKind, string[]> = {
  shell: [SHELL],
  edit: ['write_file', 'replace'],
  web: ['web_fetch', 'google_web_search'],
};

/** The tools that harn has an attempt for. */
export const KINDS = new Map<string, RuleExample['kind']>([
  [SHELL, 'run'],
  ['read_file', 'read'],
  ['write_file', 'write'],
  ['replace', 'edit'],
  ['web_fetch', 'fetch'],
  ['activate_skill', 'skill'],
  ['invoke_agent', 'agent'],
]);

export const BUILT_IN: string[] = [
  ...KINDS.keys(),
  ...`glob grep_search search_file_content list_directory read_many_files google_web_search write_todos ask_user
  get_internal_docs enter_plan_mode exit_plan_mode update_topic complete_task read_mcp_resource list_mcp_resources
  codebase_investigator cli_help generalist`.split(/\s+/),
];

/** Other agents' names for its tools, and those of its own classes. */
const OTHER_NAMES: [RegExp, string][] = [
  [/^(bash|shell|run_?(shell|command)|runshellcommand|terminal)(tool)?$/i, SHELL],
  [/^read(_?file)?(tool)?$/i, 'read_file'],
  [/^write(_?file)?(tool)?$/i, 'write_file'],
  [/^(replace|(multi)?edit(_?file)?)(tool)?$/i, 'replace'],
  [/^web_?fetch(tool)?$/i, 'web_fetch'],
  [/^grep(tool)?$/i, 'grep_search'],
];

/** The tool that an author means by a name. */
export const toolMeant = (name: string): string =>
  BUILT_IN.find((each) => each === name.toLowerCase()) ??
  OTHER_NAMES.find(([names]) => names.test(name))?.[1] ??
  name;

export function mcpName(server: string, tool: string): string {
  const name = `mcp_${server}_${tool}`.replace(/[^\w.:-]/g, '_');
  return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}
