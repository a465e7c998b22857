import { type Form, formOf } from './forms.js';
import { ALWAYS_REQUIRED, INSTALL, slotOf, TEST } from './slots.js';
import * as words from './words.js';

/** What a row's words say that it is for. */
export interface Reading {
  /** Install, a slot that is always required, `other` for a known purpose that is no check, or `unknown`. */
  role: string;
  form: Form;
}

export function readRole(row: words.RowText): Reading {
  const role = roleOf(row);
  return { role, form: formOf(row, role) };
}

const checkIn = (text: string): string | undefined =>
  words.CHECKS.find(([, pattern]) => pattern.test(words.spaced(text)))?.[0];

function roleOf(row: words.RowText): string {
  const slot = slotOf(row.label);
  if (slot.standard) return [INSTALL, ...ALWAYS_REQUIRED].includes(slot.name) ? slot.name : 'other';
  const command = words.withoutFolder(row.command);
  const installs = command.split(/ *&& */).every((part) => words.INSTALLER.test(part));
  if (installs || words.DEPENDENCIES.test(words.spaced(row.label))) return INSTALL;
  const programs = words.programsOf(command);
  const role = row.described ? roleByCommand(programs, row.label) : roleByName(row.label, programs);
  if (role) return role;
  if (words.mentionsTests(`${row.label} ${command}`)) return TEST;

  const purpose = words.spaced(row.described ? `${row.label} ${command}` : row.label);
  const known = [words.OTHER, words.HARMFUL, words.LAUNCHES, words.INTERACTIVE, words.PACKAGES];
  if (purpose === 'run' || known.some((pattern) => pattern.test(purpose))) return 'other';
  const check = checkIn(row.described ? row.label : programs);
  if (check === 'Lint' || check === 'Typecheck') return check;
  return words.LAUNCHES.test(words.operandsOf(command)) ? 'other' : 'unknown';
}

function roleByName(name: string, programs: string): string | undefined {
  const check = checkIn(name);
  if (words.mentionsTests(name) && !words.OF_TESTS.test(name)) return TEST;
  if (check && check !== 'Validation') return check;
  if (/^install\b/i.test(name)) return 'other';
  if (words.mentionsTests(programs)) return TEST;
  return words.FORMATS.test(words.spaced(name)) ? 'other' : check;
}

/** A description is loose talk, so it only settles what the command leaves open. */
function roleByCommand(programs: string, description: string): string | undefined {
  const [typed, check] = [words.spaced(programs), checkIn(programs)];
  if (/^(?!.*&&).*\binstall\b/.test(programs)) return 'other';
  if (words.mentionsTests(programs)) return TEST;
  if (check && check !== 'Validation') return check;
  if (words.FORMATS.test(typed)) return 'other';
  if (words.RUNS_TESTS.test(words.spaced(description)) && !words.OF_TESTS.test(description)) return TEST;
  if (check) return checkIn(description) === 'Typecheck' ? 'Typecheck' : check;
  return words.HARMFUL.test(typed) ? 'other' : undefined;
}
