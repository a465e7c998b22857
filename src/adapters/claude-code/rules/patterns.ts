// A permission rule and the same in no vendor's syntax, in both directions.
import { join, relative } from 'node:path';
import type { Host, RulePattern } from '../../../sdk/index.js';
import { paths } from '../../../sdk/kit/index.js';
import { locate, parseRule } from './syntax.js';

/** What a sound rule is about. Nothing for a tool that is Claude Code's own. */
export function patternOf(text: string, { cwd, home }: Host): RulePattern | [] {
  const { tool, scope } = parseRule(text);
  if (tool === 'Bash') return { kind: 'run', pattern: scope?.replace(/[: ]\*$/, '') ?? '*' };
  if (tool === 'WebFetch') return { kind: 'fetch', pattern: scope?.replace(/^domain:/, '') ?? '*' };
  if (!/^(Read|Edit)$/.test(tool)) return [];
  const bare = (scope ?? '**')
    .replace(/^\/\/(?=\*\*\/)/, '')
    .replace(/^\.\/(?=[^/]+$)/, '/')
    .replace(/\/$/, '/**');
  const { folder, glob } = locate(bare, { base: cwd, cwd, home });
  const path = join(folder, glob);
  const inHome = paths.isWithin(path, [home]) ? `~/${relative(home, path)}` : path;
  return {
    kind: tool === 'Read' ? 'read' : 'write',
    pattern: paths.isWithin(path, [cwd]) ? relative(cwd, path) : inHome,
  };
}

/** A star between two words needs a space on each side, so where it stands for no word it takes a rule of its own. */
function commandScopes(pattern: string): string[] {
  if (!pattern.includes(' * ')) return [pattern.endsWith('*') ? pattern : `${pattern} *`];
  return [pattern.replaceAll(' * ', ' '), pattern].map((each) => each.replace(/\*?$/, '*'));
}

/** A bare name holds at any depth, one slash starts at the project, and two at the machine's root. */
function pathScope(pattern: string): string {
  if (pattern === '**') return './**';
  return /^\*\*\/([^/]+)$/.exec(pattern)?.[1] ?? (pattern.startsWith('~/') ? pattern : `/${pattern}`);
}

export function rulesFor({ kind, pattern }: RulePattern): string[] {
  if (kind === 'run') return commandScopes(pattern).map((scope) => `Bash(${scope})`);
  if (kind === 'fetch') return [pattern === '*' ? 'WebFetch' : `WebFetch(domain:${pattern})`];
  if (kind === 'mcp')
    return [
      `mcp__${pattern
        .split('/')
        .map((name) => name.replace(/[^\w-]/g, '_'))
        .join('__')}`,
    ];
  return [`${kind === 'read' ? 'Read' : 'Edit'}(${pathScope(pattern)})`];
}
