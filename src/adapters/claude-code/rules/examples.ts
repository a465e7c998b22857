import { join } from 'node:path';
import picomatch from 'picomatch';
import type { PolicyDecision, RuleExample, SetupRule } from '../../../sdk/index.js';
import { locate, parseRule } from './syntax.js';

type Reading = Pick<SetupRule, 'example' | 'covers'>;
type Folders = { cwd: string; top: string };

const WORD = 'example';

/** Commands that need more than a rule names. A bare `cd` leaves the project, and so is asked about. */
const COMPLETED = new Map([
  ['*', `touch ${WORD}`],
  ['cd', 'cd .'],
]);

/** What a rule such as `Bash(git push *)` is meant to cover. A misspelt one is read as it was meant, and so fails. */
export function readRule(text: string, decision: PolicyDecision, folders: Folders): Reading {
  const { tool, scope } = parseRule(text);
  if (tool.startsWith('mcp__')) return toolRule(tool);
  if (/^bash$/i.test(tool)) return commandRule(scope ?? '*');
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

function pathRule(kind: RuleExample['kind'], pattern: string, { cwd, top }: Folders): Reading {
  // Whoever wrote the project's whole path after one slash meant the file system's root.
  const meant = pattern.startsWith(`${top}/`) ? `/${pattern}` : pattern;
  const { folder, glob: written } = locate(meant, { base: cwd, cwd, home: '~' });
  const glob = pattern.endsWith('/') ? `${written}**` : written;
  const filled = glob
    .replaceAll('**/', '')
    .replace(/\*+/g, WORD)
    .replaceAll('?', 'x')
    .replace(/\{([^,}]*)[^}]*\}/g, '$1')
    .replace(/\[(\w)[^\]]*\]/g, '$1');
  const whole = join(folder, glob).replace(/[()]/g, '\\$&');
  const matches = picomatch([whole, `${whole}/**`], { dot: true });
  return {
    example: { kind, subject: join(folder, filled) },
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
