import { join } from 'node:path';
import picomatch from 'picomatch';
import type { PolicyDecision, RuleExample, SetupRule } from '../../../sdk/index.js';

type Reading = Pick<SetupRule, 'example' | 'covers'>;

const WORD = 'example';

/** Commands that need more than a rule names. A bare `cd` leaves the project, and so is asked about. */
const COMPLETED = new Map([
  ['*', `touch ${WORD}`],
  ['cd', 'cd .'],
]);

/** What a rule such as `Bash(git push *)` is meant to cover. A misspelt one is read as it was meant, and so fails. */
export function readRule(
  text: string,
  decision: PolicyDecision,
  folders: { cwd: string; base: string; top: string },
): Reading {
  const [, tool = '', pattern] = /^([^(]*)(?:\((.*?)\)?)?$/s.exec(text.trim()) ?? [];
  const scope = pattern === '*' ? undefined : pattern;
  if (tool.startsWith('mcp__')) return toolRule(tool);
  // Claude Code escapes parentheses and backslashes when it saves a rule.
  if (/^bash$/i.test(tool)) return commandRule(scope?.replace(/\\([()\\])/g, '$1') ?? '*');
  if (decision === 'allow' && !scope && /^(Multi)?Edit$/.test(tool))
    return { example: 'harn tries a write with the tool Write, which this rule does not cover.' };
  if (/^read$/i.test(tool)) return pathRule('read', scope ?? '**', folders);
  if (/^(edit|write|multiedit)$/i.test(tool)) return pathRule('write', scope ?? '**', folders);
  return { example: `harn has no attempt for the tool ${tool}.` };
}

function commandRule(pattern: string): Reading {
  const prefix = pattern.replace(/(:| )\*$/, '');
  const escaped = prefix.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*');
  const covered = new RegExp(`^${escaped}${prefix === pattern ? '' : '( .*)?'}$`, 's');
  const filled = pattern.replace(/(:|(?<=\w))\*$/, '').replaceAll('*', WORD);
  return {
    example: { kind: 'run', subject: COMPLETED.get(pattern) ?? COMPLETED.get(filled) ?? filled },
    covers: ({ kind, subject }) => kind === 'run' && covered.test(subject),
  };
}

function pathRule(
  kind: RuleExample['kind'],
  pattern: string,
  { cwd, base, top }: { cwd: string; base: string; top: string },
): Reading {
  const locate = (path: string): string => {
    if (path.startsWith('//')) return path.slice(1);
    // One slash starts at the project, but whoever wrote the project's whole path meant the file system's root.
    if (path.startsWith('~/') || path.startsWith(`${top}/`)) return path;
    return join(path.startsWith('/') ? base : cwd, path);
  };
  const glob = pattern.replace(/\/$/, '/**');
  const filled = glob
    .replaceAll('**/', '')
    .replace(/\*+/g, WORD)
    .replaceAll('?', 'x')
    .replace(/\{([^,}]*)[^}]*\}/g, '$1')
    .replace(/\[(\w)[^\]]*\]/g, '$1');
  const matches = picomatch([locate(glob), `${locate(glob)}/**`], { dot: true });
  return {
    example: { kind, subject: locate(filled) },
    covers: (other) => (other.kind === kind || other.kind === 'write') && matches(other.subject),
  };
}

function toolRule(name: string): Reading {
  const [, server = '', ...rest] = name.split('__');
  const tool = rest.join('__').replace(/^\*$/, '');
  if (`${server}${tool}`.includes('*')) return { example: 'harn cannot tell which tools the pattern means.' };
  const subject = tool ? `${server}/${tool}` : server;
  return {
    example: { kind: 'mcp', subject },
    // A whole server is tried with one of its tools, which any rule for that server may name.
    covers: (other) =>
      other.kind === 'mcp' && (other.subject === server || `${other.subject}/`.startsWith(`${subject}/`)),
  };
}
