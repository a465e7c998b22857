import type { CommandRow } from './rows.js';
import { ALWAYS_REQUIRED, INSTALL, slotOf, TEST } from './slots.js';

/** Whether a row has a command, even one that cannot be read. */
export const hasCommand = ({ binding }: CommandRow): boolean =>
  binding.state === 'bound' || binding.state === 'ambiguous';

/** The rows that a person means by a name or, failing that, by a command. */
export function rowsNamed(rows: readonly CommandRow[], name: string): CommandRow[] {
  const spelled = rows.filter(({ binding }) => binding.state === 'bound' && binding.command === name.trim());
  const { key, standard } = slotOf(name);
  return spelled.length > 0 && !standard ? spelled : rows.filter(({ slot }) => slot.key === key);
}

/** The rows that stand for each slot that is always required, by the slot's key. */
export function chooseRows(rows: readonly CommandRow[]): Map<string, CommandRow[]> {
  return new Map([INSTALL, ...ALWAYS_REQUIRED].map((role) => [slotOf(role).key, rowsFor(role, rows)]));
}

function rowsFor(role: string, rows: readonly CommandRow[]): CommandRow[] {
  const declared = rows.filter((row) => row.declared && row.slot.name === role);
  const inferred = (form: string): CommandRow[] =>
    rows.filter(
      (row) => !row.declared && row.reading.role === role && row.reading.form === form && hasCommand(row),
    );
  if (role === TEST) {
    const suites = [...declared, ...inferred('plain')];
    if (suites.some(hasCommand)) return suites;
    // A table that marks Test as n/a has not asked for the heavier kinds.
    if (declared.some(({ binding }) => binding.state === 'excused')) return suites;
    return inferred('repeat').length > 0 ? inferred('repeat') : inferred('extra');
  }
  const readable = (form: string): CommandRow[] =>
    inferred(form).filter(({ binding }) => binding.state === 'bound');
  const plain = readable('plain');
  // A second column of commands has rows of the same name as the first.
  if (declared.some(({ binding }) => binding.state !== 'unbound'))
    return [...declared, ...plain.filter(({ line }) => declared.some((row) => row.line === line))];
  // Two linters find different faults, while a second build or install is mostly another way to do the first.
  if (role === 'Lint' || role === 'Typecheck') return [...plain, ...readable('part')];
  return plain.length > 0 || role === 'Validation' ? plain : readable('part');
}
