import type { RuleExample, SetupEntry, SetupMode, SetupText } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';

const CHANGES_FILES = /^(mkdir|touch|rm|rmdir|mv|cp|sed) |>/;

const isEdit = ({ kind, subject }: RuleExample): boolean =>
  kind === 'write' || kind === 'edit' || (kind === 'run' && CHANGES_FILES.test(subject));

/** Nothing for a mode that asks about, or refuses, all that no rule covers. */
export function modeOf(
  key: string,
  { value, ...entry }: SetupEntry & { value: unknown },
  without: (source: SetupText) => string,
): SetupMode | undefined {
  const text = `${key}: ${value}`;
  const mode = { ...entry, text, undo: setup.change(entry.file, `remove ${text}`, without) };
  if (value === 'acceptEdits') return { ...mode, covers: isEdit };
  return value === 'auto' || value === 'bypassPermissions' ? mode : undefined;
}
