import { INSTALL, TEST } from './slots.js';
import * as words from './words.js';

/**
 * How a row stands to the check that it is a case of.
 * - `plain`: the check itself, such as `Run the linter` or `Unit tests`.
 * - `part`: a narrower one, such as `Build the extension`.
 * - `extra`: tests that need more than a checkout.
 * - `repeat`: the same tests again, as with coverage.
 * - `manual`: for a person, as in watch mode or with a file name to fill in.
 * - `unsafe`: it may change something, never end, or be no command at all.
 */
export type Form = 'plain' | 'part' | 'extra' | 'repeat' | 'manual' | 'unsafe';

export function formOf(row: words.RowText, role: string): Form {
  if (isManual(row)) return 'manual';
  const command = words.withoutFolder(row.command);
  if (isUnsafe({ ...row, command }, role)) return 'unsafe';
  const [name, typed] = [words.spaced(row.label), words.spaced(command)];
  if (role === TEST) {
    const heavy = words.HEAVY.test(typed) || (words.HEAVY.test(name) && !/\b(unit|integration)\b/.test(name));
    if (heavy) return 'extra';
    const ofPart = /\b(unit|integration|backend|frontend)\b/.test(`${name} ${typed}`);
    return words.COVERAGE.test(row.described ? typed : name) && !ofPart ? 'repeat' : 'plain';
  }
  const own = words.CHECKS.find(([slot]) => slot === role)?.[1] ?? words.INSTALLS;
  const rest = (row.described ? words.operandsOf(command) : name).replace(new RegExp(own, 'g'), ' ');
  return rest.split(' ').every((word) => word === '' || words.FILLER.test(word)) ? 'plain' : 'part';
}

function isManual({ label, command, remarks }: words.RowText): boolean {
  const name = words.spaced(label);
  // By custom `test:ui` opens the runner's own window, unless the row says that it tests an interface.
  const opensWindow = /--ui\b/.test(command) || (/:ui\b/.test(command) && !/\bui (\w+ )?tests\b/.test(name));
  return (
    opensWindow ||
    words.INTERACTIVE.test(`${name} ${words.spaced(command)}`) ||
    words.PARTIAL.test(name) ||
    words.PLACEHOLDER.test(command) ||
    /\s-w$/.test(command) ||
    /\(watch( mode)?\)|\bin watch mode/i.test(remarks.replace(/\b(no|not|for)\b.*/, ''))
  );
}

function isUnsafe({ label, command, described }: words.RowText, role: string): boolean {
  const name = words.spaced(label);
  const both = `${name} ${words.spaced(command)}`.replace(/\b(set up|clean (install|build))\b/g, '');
  // Prose, a script's bare name and a chat's slash command are nothing that a shell can run.
  if (/^[A-Z][a-z]+( |$)/.test(command) || (described && /^(test\b|\/[\w:-]+( |$))/.test(command)))
    return true;
  if (words.HARMFUL.test(both) || /\s-[gu]\b/.test(command)) return true;
  const operands = words.operandsOf(command);
  if (role === INSTALL) {
    const installsItself = /\b(make|go|cargo) install\b/.test(command) && !/dep|requirements/.test(name);
    return installsItself || (words.LAUNCHES.test(operands) && !words.INSTALLS.test(operands));
  }
  if (words.LAUNCHES.test(`${name} ${operands}`)) return true;
  if (role !== TEST) return role === 'Build' && words.PACKAGES.test(both);
  const named = described ? words.RUNS_TESTS.test(name) : words.mentionsTests(label);
  const inPassing = !named && !words.mentionsTests(words.programsOf(command));
  return inPassing || words.PRODUCTION.test(both);
}
