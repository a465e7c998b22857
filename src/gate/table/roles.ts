import { INSTALL, slotOf, TEST } from './slots.js';
import * as words from './words.js';

/** What a row's words say that it is for. */
export interface Reading {
  /** A slot that is always required, `other` for a known purpose that is no check, or `unknown`. */
  role: string;
  /**
   * - `plain`: the check itself, such as `Run the linter`.
   * - `part`: one of several, such as `Lint (web)`.
   * - `extra`: tests that the others do not stand for, but that need more than a checkout.
   * - `repeat`: the same tests again, as with coverage.
   * - `manual`: for a person, as in watch mode or with a file name to fill in.
   * - `unsafe`: it may change something, or never end.
   */
  form: 'plain' | 'part' | 'extra' | 'repeat' | 'manual' | 'unsafe';
}

export interface RowText {
  /** The row's name or, if `described`, its description. */
  label: string;
  command: string;
  described: boolean;
  remarks: string;
}

const NEGATED = /\b(no|non|not|without)[ -](in )?\w+|--\w+[= ]false/g;
const FILLER =
  /\b(run|the|all|full|for|code|project|everything|production|prod|only|once|npm|pnpm|yarn|bun|npx|make|just|task|uv|poetry|cargo|go)\b/g;

const spaced = (text: string): string =>
  text
    .toLowerCase()
    .replace(NEGATED, ' ')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

export const mentionsTests = (text: string): boolean =>
  words.TEST.test(spaced(text)) || words.TEST_ELSEWHERE.test(text.toLowerCase());

export function readRole(row: RowText): Reading {
  // The folder that a command runs in says nothing of what it does.
  const command = row.command.slice(0, 1000).replace(/^cd \S+ && /, '');
  const role = roleOf({ ...row, command });
  return { role, form: formOf({ ...row, command }, role) };
}

function roleOf({ label, command, described }: RowText): string {
  const [name, typed] = [spaced(label), spaced(command)];
  const checkIn = (text: string): string | undefined =>
    words.CHECKS.find(([, pattern]) => pattern.test(text))?.[0];
  const installs = command.split(/ *&& */).every((part) => words.INSTALLER.test(part));
  if (
    installs ||
    (words.DEPENDENCIES.test(name) &&
      !/check|valid|audit|list|outdated|graph|add/.test(name) &&
      !mentionsTests(name))
  )
    return INSTALL;
  if (/\binstall\b/.test(typed) && !/&&|;/.test(command) && !mentionsTests(name)) return 'other';
  const slot = slotOf(label);
  if (slot.standard && checkIn(name) && slot.name !== 'ValidateDeps' && !/.Check$/.test(slot.name))
    return slot.name;
  if (slot.standard && slot.name !== TEST) return 'other';
  // A path such as `tests/` is also what a linter is given.
  const programs = command.replace(/\s(?!\S+\.(sh|[cm]?js)\b)\S*\/\S*/g, ' ');
  const check = described ? checkIn(spaced(programs)) : checkIn(name);
  const formats = /\b(format|fmt|prettier|black)\b/.test(described ? typed : name);
  if (!described && mentionsTests(label)) return TEST;
  if (mentionsTests(programs) && !formats && (described || check === undefined || check === 'Validation'))
    return TEST;
  if (check === 'Validation' && (formats || described))
    return checkIn(name) === 'Typecheck' ? 'Typecheck' : formats ? 'other' : check;
  if (check) return check;
  if (mentionsTests(label) || (!formats && mentionsTests(command))) return TEST;
  const known = [words.OTHER, words.HARMFUL, words.LAUNCHES, words.INTERACTIVE, words.PACKAGES];
  if (name === 'run' || known.some((pattern) => pattern.test(`${name} ${typed}`))) return 'other';
  const found = checkIn(typed) ?? checkIn(name);
  return found === 'Lint' || found === 'Typecheck' ? found : found === 'Build' ? 'other' : 'unknown';
}

function formOf({ label, command, described, remarks }: RowText, role: string): Reading['form'] {
  const [name, typed] = [spaced(label), spaced(command)];
  const both = `${name} ${typed}`;
  const operands = spaced(
    command.replace(/--(extra|group|with|features|profile)[ =]\S+|\s--?\S+|\S*[/.[]\S*/g, ' '),
  );
  const isTest = role === TEST;
  const manual =
    words.INTERACTIVE.test(both) ||
    words.PARTIAL.test(name) ||
    words.PLACEHOLDER.test(command) ||
    (/(--|:)ui\b|\s-w$/.test(command) && !/\btest:ui\b/.test(command)) ||
    (/\btest:ui\b/.test(command) && !/\bui (unit |component )?tests\b/.test(name)) ||
    /\(watch( mode)?\)|\bin watch mode/i.test(remarks.replace(/\b(no|not|for)\b.*/, ''));
  if (manual) return 'manual';

  const unsafe =
    words.HARMFUL.test(both.replace(/\bset up\b/, '').replace(role === INSTALL ? /\bclean\b/g : /^$/, '')) ||
    /\s-[gu]\b/.test(command) ||
    words.LAUNCHES.test(role === INSTALL ? operands.replace(/\bdev\b/, '') : `${name} ${operands}`) ||
    (isTest && words.PRODUCTION.test(both)) ||
    (role === 'Build' && words.PACKAGES.test(both)) ||
    // A script's bare name, and a chat's slash command, are nothing that a shell can run.
    (described && /^(test\b|\/[\w:-]+( |$))/.test(command)) ||
    (role === INSTALL && /\b(make|go|cargo) install\b/.test(command) && !/dep|requirements/.test(name)) ||
    (isTest &&
      described &&
      !mentionsTests(command) &&
      !words.RUNS_TESTS.test(name) &&
      !words.TEST_ELSEWHERE.test(name));
  if (unsafe) return 'unsafe';

  if (isTest) {
    const subject = described ? `${typed} ${/\b(unit|all)\b/.test(name) ? '' : name}` : both;
    if (words.HEAVY.test(subject) && !/\bunit\b/.test(name)) return 'extra';
    const suite = /\b(unit|integration|backend|frontend)\b/.test(both);
    return words.COVERAGE.test(described ? typed : name) && !suite ? 'repeat' : 'plain';
  }
  const own =
    role === INSTALL
      ? /\b(install|ci|sync|set ?up|deps|dependencies)\b/
      : words.CHECKS.find(([slot]) => slot === role)?.[1];
  const rest = (described ? operands : name).replace(FILLER, '').replace(new RegExp(own ?? /^$/, 'g'), '');
  return rest.trim() === '' ? 'plain' : 'part';
}
