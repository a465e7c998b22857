import type { RuleExample, SetupChange, SetupFile, SetupMode, SetupRule } from '../../../sdk/index.js';
import { parts, setup } from '../../../sdk/kit/index.js';
import { pathOf } from './keys.js';

const KEY = 'tools.approvalMode';

const isEdit = ({ kind }: RuleExample): boolean => ['write', 'edit', 'fetch'].includes(kind);

/** The approval mode that a settings file gives. With none it is `auto`, in which a model decides. */
export function modeIn(source: SetupFile): string | undefined {
  const value = parts.valueAt(source, pathOf(source, KEY));
  return typeof value === 'string'
    ? value
        .trim()
        .toLowerCase()
        .replace(/^auto_?edit$/, 'auto-edit')
    : undefined;
}

export const askingByDefault = (source: SetupFile): SetupChange =>
  setup.change(
    source.file,
    'set the approval mode to default',
    (current) => setup.set(current, pathOf(source, KEY), 'default'),
    {
      costs: [
        'Qwen Code asks about each edit and command that no rule allows, but for commands that only read.',
      ],
    },
  );

/** Nothing for a mode that asks about, or refuses, all that no rule covers. */
export function modeOf(mode: unknown, file: string, line: number): SetupMode | undefined {
  const entry = { file, line, text: `approvalMode: ${mode}` };
  if (mode === 'auto-edit') return { ...entry, covers: isEdit };
  return mode === 'auto' || mode === 'yolo' ? entry : undefined;
}

export function readMode(source: SetupFile): SetupMode | undefined {
  const mode = modeOf(modeIn(source), source.file, source.lineOf(pathOf(source, KEY)));
  return mode && { ...mode, undo: askingByDefault(source) };
}

/** A rule as it fares in the mode of its file. */
export function overruled(rule: SetupRule, source: SetupFile): SetupRule {
  const { decision, example, defect } = rule;
  const mode = modeIn(source);
  if (defect || typeof example === 'string') return rule;
  if (decision === 'allow' && mode === 'plan')
    return { ...rule, example: 'The approval mode plan decides in its place.' };
  if (decision !== 'ask' || !(mode === 'yolo' || (mode === 'auto-edit' && isEdit(example)))) return rule;
  return {
    ...rule,
    defect: { reason: `In the approval mode ${mode}, Qwen Code does not ask, whatever a rule says.` },
  };
}
