// How a permission rule is read and written.
import { join } from 'node:path';
import type { Host, PathRule, Rule } from '../../../sdk/index.js';
import { readSettings } from '../settings.js';

/** `scope` is absent for a rule about the whole tool. Claude Code drops a rule that is not `closed`. */
export function parseRule(text: string): { tool: string; scope?: string; closed: boolean } {
  const [, tool = '', pattern, closer] = /^([^(]*)(?:\((.*?)(\))?)?$/s.exec(text.trim()) ?? [];
  // Claude Code escapes parentheses when it saves a rule, and in a command backslashes too.
  const scope = pattern?.replace(/^bash$/i.test(tool) ? /\\([()\\])/g : /\\([()])/g, '$1');
  return {
    tool,
    scope: pattern === '*' ? undefined : scope,
    closed: pattern === undefined || Boolean(closer),
  };
}

/** Two slashes start at the root and one at `base`. As in `.gitignore`, a bare name matches at any depth. */
export function locate(
  pattern: string,
  { base, cwd, home }: { base: string; cwd: string; home: string },
): { folder: string; glob: string } {
  if (pattern.startsWith('//')) return { folder: '/', glob: pattern.slice(2) };
  if (pattern.startsWith('/')) return { folder: base, glob: pattern.slice(1) };
  if (pattern.startsWith('~/')) return { folder: home, glob: pattern.slice(2) };
  return { folder: cwd, glob: /\/./.test(pattern) ? pattern : `**/${pattern}` };
}

/** The CLI's own path rules reach further than the guard: to a search, and to commands such as `cat` and `touch`. */
export function writePathRule({ kind, path }: Pick<Rule, 'kind' | 'path'>): string | [] {
  if (!path) return [];
  const base = path.base.replace(/[\\*?[\]]/g, '\\$&').replace(/\/$/, '');
  return `${kind === 'read' ? 'Read' : 'Edit'}(/${base}${path.glob && `/${path.glob}`})`;
}

export function readPathRules(host: Host): PathRule[] {
  return readSettings(host).flatMap(({ base, permissions }) =>
    (['deny', 'ask'] as const).flatMap((decision) =>
      (permissions?.[decision] ?? []).flatMap((text): PathRule[] => {
        const { tool, scope, closed } = parseRule(text);
        // A rule for the whole tool names no folder, and so holds anywhere.
        if (!scope || !closed || !/^(Read|Edit)$/.test(tool)) return [];
        const { folder, glob } = locate(scope, { ...host, base });
        const path = join(folder, glob).replace(/\/$/, '');
        return [{ text, kind: tool === 'Read' ? 'read' : 'edit', decision, path }];
      }),
    ),
  );
}
