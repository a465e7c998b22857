import { relative, resolve } from 'node:path';
import { claudeCode } from '../../src/adapters/claude-code/adapter.ts';
import { hostWith } from './fake-host.js';

export const SETTINGS = '.claude/settings.json';

/** What harn finds in a project at /workspace with these files. `host` changes the machine. */
export function setupWith(files, host = {}) {
  const placed = Object.entries(files).map(([path, content]) => [resolve('/workspace', path), content]);
  return claudeCode.guardrails.setup(hostWith(Object.fromEntries(placed), host), '/workspace');
}

export const placeOf = ({ file, line }) => [relative('/workspace', file), line].filter(Boolean).join(':');

/** An example in short, with paths from the project. A reason stays as it is. */
export const said = (example) =>
  typeof example === 'string'
    ? example
    : `${example.kind} ${example.subject.replace(/^\/workspace\//, '')}${example.in ? ` in ${example.in}` : ''}`;
