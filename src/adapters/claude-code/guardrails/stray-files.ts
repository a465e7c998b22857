// Files that look like part of a setup, and that Claude Code does not load.
import type { SetupFile, SetupPart } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';
import { objectOr, valueAt, wholeFile } from './parts.js';

const SETTINGS = '.claude/settings.json';

/** Each with the key of the settings that does its job. */
const STRAY: [name: string, key: string][] = [
  ['.claudeignore', 'permissions'],
  ['.claude/permissions.json', 'permissions'],
  ['.claude/hooks.json', 'hooks'],
  ['.claude/hooks/hooks.json', 'hooks'],
];
const MISNAMED = [
  'settings.jsonc',
  'settings.yaml',
  'settings.yml',
  'setting.json',
  'config.json',
  'local.settings.json',
  'settings-local.json',
];

export function readStrayFiles(settings: readonly SetupFile[], place: Place): SetupPart[] {
  const { host, top } = place;
  const found = (names: string[], folder = host.cwd) => setup.find(host, [folder], names);
  const has = (key: string): boolean =>
    settings.some((file) => Object.keys(objectOr(valueAt(file, [key]))).length > 0);
  const holdsGuards = ({ text }: { text: string }): boolean =>
    /\b(permissions|PreToolUse|PostToolUse|allowedTools)\b/.test(text);
  /** Where the settings do the job too, the file may be their source, or another tool's. */
  const stray = (file: string, isMadeUp: boolean, reason: string, instead?: string): SetupPart =>
    wholeFile(file, place, isMadeUp ? reason : { reason, instead });
  const unread = 'Claude Code does not read this file.';
  return [
    ...STRAY.flatMap(([name, key]) =>
      found([name]).map(({ file }) => stray(file, has(key), unread, `${key} in ${SETTINGS}`)),
    ),
    ...found([...MISNAMED.map((name) => `.claude/${name}`), '.claude.json'])
      .filter((each) => holdsGuards(each) && host.cwd !== host.home)
      .map(({ file }) => stray(file, has('permissions') || has('hooks'), unread, SETTINGS)),
    ...found(['.claude/mcp.json', '.claude/.mcp.json']).map(({ file }) =>
      wholeFile(
        file,
        place,
        'Claude Code reads servers from .mcp.json, and from this file only with --mcp-config.',
      ),
    ),
    ...(found(['CLAUDE.md', '.claude/CLAUDE.md']).length > 0
      ? []
      : found(['claude.md', 'Claude.md', 'CLAUDE.MD'])
    ).map(({ file }) =>
      stray(
        file,
        false,
        'Where case counts in the name of a file, Claude Code does not find this one.',
        'CLAUDE.md',
      ),
    ),
    ...(top === host.cwd ? [] : found([SETTINGS], top)).map((each) =>
      wholeFile(
        each.file,
        place,
        'Claude Code loads it only when it starts in that folder, so none of it holds here.',
      ),
    ),
  ];
}
