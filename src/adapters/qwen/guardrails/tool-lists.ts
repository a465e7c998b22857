import type { Defect, Host, RuleExample, SetupEntry, SetupRule } from '../../../sdk/index.js';
import { matchesCommand } from '../rules/matching.js';
import { nameMeant, parseRule } from '../rules/read.js';
import { toolNamed } from '../tools.js';

const COMMAND = 'touch example';

export interface ToolList extends SetupEntry {
  /** For a report, such as "by tools.core". */
  where: string;
  entries: readonly string[];
  /** It names the only tools that there are, and not those that are taken away. */
  isOnly: boolean;
  /** The subagent whose list it is. */
  agent?: string;
  /** Why the entry for a tool that is to be taken away does not do that, or why the whole list does nothing. */
  defectOf?(written: string | undefined, tool: string): Defect | undefined;
}

/** What a list of tools is meant to keep a model from: running commands, and changing files. */
export function limitsOf(
  { file, line, where, entries, isOnly, agent, defectOf }: ToolList,
  host: Host,
): SetupRule[] {
  if (entries.length === 0 || entries.includes('*')) return [];
  const listed = (tool: string): string[] =>
    entries.filter((entry) => toolNamed(nameMeant(parseRule(entry).name) ?? '') === tool);
  const lacks = (tool: string): boolean => listed(tool).length > 0 !== isOnly;
  const rule = (what: string, example: RuleExample, defect: Defect | undefined): SetupRule => ({
    file,
    line,
    text: `${what} ${where}`,
    decision: 'deny',
    example: { ...example, in: agent },
    defect,
  });
  const [shell, write] = ['run_shell_command', 'write_file'];
  const run: RuleExample = { kind: 'run', subject: COMMAND };
  const scopes = listed(shell).map((entry) => parseRule(entry).scope || '*');
  const isNarrowed = isOnly && scopes.length > 0 && !scopes.some((scope) => matchesCommand(scope, COMMAND));
  const whole = { reason: 'A pattern in this list narrows nothing. Deny the other commands by a hook.' };
  const half =
    isOnly || listed('monitor').length > 0
      ? undefined
      : { reason: 'The tool monitor runs commands too.', instead: `${shell}, monitor` };
  const change: RuleExample = { kind: 'write', subject: `${host.cwd}/example` };
  return [
    ...(lacks(shell) ? [rule('commands', run, defectOf?.(listed(shell)[0], shell) ?? half)] : []),
    ...(isNarrowed ? [rule('other commands', run, whole)] : []),
    ...(lacks(write) && lacks('edit') ? [rule('edits', change, defectOf?.(listed(write)[0], write))] : []),
  ];
}
