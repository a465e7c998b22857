import { join } from 'node:path';
import type { Host, Rule, RuleExample } from '../../sdk/index.js';
import { isPolicyKind, TOOLS } from './tools.js';

/** Qwen Code's rules for these of harn's. Each names a whole tool, and the host judges the pattern. */
export const toolsOf = (list: Rule[]): string[] =>
  list.flatMap(({ kind }) => (isPolicyKind(kind) ? TOOLS[kind] : []));

export function exampleOf(rule: string, host: Host): RuleExample | string {
  const [, tool = '', pattern = ''] = /^(\w+)\((.+)\)$/.exec(rule) ?? [];
  const subject = pattern.replace(/:\*$/, ' *').replace(/\*+/g, 'example');
  if (/^(Bash|Shell|run_shell_command)$/.test(tool)) return { kind: 'run', subject };
  const kind = /^read(_?file)?$/i.test(tool)
    ? 'read'
    : /^(edit|write)(_?file)?$/i.test(tool)
      ? 'write'
      : undefined;
  if (!kind) return "harn tries only those of Qwen Code's rules that name a command or a path.";
  // `//` starts at the root, and a single `/` in the project.
  if (subject.startsWith('//')) return { kind, subject: subject.slice(1) };
  return { kind, subject: subject.startsWith('~/') ? subject : join(host.cwd, subject) };
}
