import { textOf } from '../markdown/inline.js';

export const INSTALL = 'Install';
export const TEST = 'Test';

/** Required wherever they are bound, in the order in which they run. */
export const ALWAYS_REQUIRED: readonly string[] = ['Validation', 'Typecheck', 'Lint', 'Build', 'Test'];

const OTHER_SLOTS = 'Format ValidateDeps Benchmark Contract Security MarkdownLint LinkCheck CitationCheck';

const STANDARD = new Map([
  ...[INSTALL, ...ALWAYS_REQUIRED, ...OTHER_SLOTS.split(' ')].map(
    (name) => [name.toLowerCase(), name] as const,
  ),
  ['validate', 'Validation'],
  ['tests', 'Test'],
  ['linting', 'Lint'],
  ['typechecking', 'Typecheck'],
]);

export interface CommandSlot {
  /** Equal for every spelling of one slot. */
  key: string;
  name: string;
  standard: boolean;
}

/** Reads a name in any letter case, with or without backticks, braces or the `cmd` prefix. */
export function slotOf(source: string): CommandSlot {
  const name = textOf(source.slice(0, 300))
    .replace(/[{}]|:$/g, '')
    .trim()
    .replace(/^merged[:-]\s*/i, '')
    .replace(/^cmd[\s_-]*(?=\p{L})/iu, '');
  const letters = name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const standard = STANDARD.get(letters);
  return {
    key: standard?.toLowerCase() ?? letters,
    name: standard ?? name,
    standard: standard !== undefined,
  };
}

export interface Suite {
  slots: string[];
  /** Requirements that no command can show. */
  attested: string[];
}

const suite = (slots: string, attested = ''): Suite => ({
  slots: slots.split(' ').filter(Boolean),
  attested: attested.split(' ').filter(Boolean),
});

/** What each type of task adds, after `required_suite` in jcosta33/corpus. */
export const SUITES: ReadonlyMap<string, Suite> = new Map([
  ['feature', suite('Validation Test ValidateDeps', 'acceptance-criteria-coverage')],
  ['fix', suite('Validation Test', 'regression-test')],
  ['refactor', suite('ValidateDeps Typecheck Test', 'behaviour-preservation')],
  ['rewrite', suite('Validation Test', 'behaviour-preservation')],
  ['migration', suite('Validation Test ValidateDeps', 'behaviour-preservation')],
  ['upgrade', suite('Build Validation Test', 'behaviour-preservation')],
  ['performance', suite('Benchmark Test Validation')],
  ['testing', suite('Test Validation', 'assertion-flip')],
  ['documentation', suite('', 'example-output')],
  ['integration', suite('Validation Test', 'acceptance-criteria-coverage integration-boundary')],
  ['spec-writing', suite('', 'git-status acceptance-criteria-bindings')],
  ['research-writing', suite('', 'git-status')],
  ['audit-writing', suite('', 'git-status')],
  ['bug-report-writing', suite('', 'reproduction-output')],
  ['review', suite('Validation Test')],
  ['deepen-audit', suite('Validation ValidateDeps')],
  ['orchestration', suite('Validation Test', 'scope-disjointness merge-intent')],
]);
