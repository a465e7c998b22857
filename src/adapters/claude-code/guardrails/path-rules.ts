import { join } from 'node:path';
import type { Host, PathRule } from '../../../sdk/index.js';
import { readSettings } from '../settings.js';

export function readPathRules(host: Host): PathRule[] {
  return readSettings(host).flatMap(({ base, permissions }) =>
    (['deny', 'ask'] as const).flatMap((decision) =>
      (permissions?.[decision] ?? []).flatMap((text): PathRule[] => {
        const [, tool, pattern] = /^(Read|Edit)\((.+)\)$/s.exec(text.trim()) ?? [];
        // A rule for the whole tool names no folder, and so holds anywhere.
        if (!pattern || pattern === '*') return [];
        const path = locate(pattern.replace(/\\([()])/g, '$1'), base, host).replace(/\/$/, '');
        return [{ text, kind: tool === 'Read' ? 'read' : 'edit', decision, path }];
      }),
    ),
  );
}

/** Two slashes start at the root and one at the settings file. As in `.gitignore`, a bare name matches at any depth. */
function locate(pattern: string, base: string, { cwd, home }: Host): string {
  if (pattern.startsWith('//')) return pattern.slice(1);
  if (pattern.startsWith('/')) return join(base, pattern);
  if (pattern.startsWith('~/')) return join(home, pattern.slice(1));
  return /\/./.test(pattern) ? join(cwd, pattern) : join(cwd, '**', pattern);
}
