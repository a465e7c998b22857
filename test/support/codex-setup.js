import { join } from 'node:path';
import { readSetup } from '../../src/adapters/codex/guardrails/setup.ts';
import { hostWith } from './fake-host.js';

/** What Codex's reader finds in /workspace, whose files are given by relative paths. */
export function codexSetup(files, cwd = '/workspace') {
  const placed = Object.fromEntries(
    Object.entries(files).map(([path, text]) => [join('/workspace', path), text]),
  );
  const listFolder = (folder) => [
    ...new Set(
      Object.keys(placed).flatMap((path) =>
        path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).split('/')[0] : [],
      ),
    ),
  ];
  return readSetup(hostWith(placed, { cwd, listFolder }), '/workspace');
}
