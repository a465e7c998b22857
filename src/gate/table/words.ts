// The words by which the gate tells what a row is for. They are matched in lower case, with spaces between words.

const anyOf = (words: string): RegExp => new RegExp(`\\b(${words.trim().split(/\s+/).join('|')})\\b`);

export interface RowText {
  /** The row's name or, if `described`, its description. */
  label: string;
  command: string;
  described: boolean;
  /** The source of the row's other cells. */
  remarks: string;
}

const NEGATED = /\b(no|non|not|without)[ -](in )?\w+|--\w+[= ]false/g;

export const spaced = (text: string): string =>
  text
    .toLowerCase()
    .replace(NEGATED, ' ')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

/** The folder that a command runs in says nothing of what it does. */
export const withoutFolder = (command: string): string => command.slice(0, 1000).replace(/^cd \S+ && /, '');

/** A command without the paths in it, since `tests/` is also what a linter or a formatter is given. */
export const programsOf = (command: string): string =>
  command
    .replace(/\s(?!\S+\.sh\b)\S*\/\S*/g, ' ')
    .replace(/\b(ruff|black|isort|mypy|pyright|flake8|pylint|eslint|prettier|biome)\b[^&;|]*/g, (call) =>
      call.replace(/ tests?\b/g, ''),
    );

/** The words of a command without its options and paths. */
export const operandsOf = (command: string): string =>
  spaced(command.replace(/\s--(extra|group|with|features|profile|preset)[ =]\S+|\s--?\S+|\S*[/[]/g, ' '));

export const mentionsTests = (text: string): boolean =>
  TEST.test(spaced(text)) || TEST_ELSEWHERE.test(text.toLowerCase());

const TEST: RegExp = anyOf(`(run)?tests? testing specs? suites? e2e end.to.end unit integration coverage
  pytest unittest doctests? vitest jest mocha ava rspec phpunit pest ctest nextest gotestsum tox nox bats
  playwright cypress karma behave cucumber smoke regression acceptance`);
const TEST_ELSEWHERE: RegExp =
  /测试|測試|テスト|테스트|тест|prueba|\btest(es|en|er)\b|(unit|integration)s?tests?\b/;

/** A description mentions tests for many reasons. These words say that its command runs them. */
export const RUNS_TESTS: RegExp = anyOf('^test tests suites? specs pytest vitest jest mocha rspec');

/** Here the tests are what another tool works on. */
export const OF_TESTS: RegExp = /^(lint|type.?check|build|compile|format) (the )?tests?\b/i;

export const FORMATS: RegExp = anyOf('format(s|ter|ting)? fmt prettier black');
export const FILLER: RegExp =
  anyOf(`run the all full for code project everything production prod only once shot one
  npm pnpm yarn bun npx make just task uv poetry cargo go`);

export const CHECKS: readonly (readonly [role: string, words: RegExp])[] = [
  ['Typecheck', anyOf('type.?check(s|ing|er)? check.types? tsc mypy pyright cargo.check')],
  ['Lint', anyOf('lint(s|ing|ers?)? eslint oxlint clippy flake8 pylint rubocop vet (ruff|biome).check')],
  ['Build', anyOf('build compile')],
  ['Validation', anyOf('checks? verify validate validation')],
];

export const DEPENDENCIES: RegExp =
  /^((install|set ?up|sync|get|fetch|restore) (\w+ ){0,2})?(deps|dependencies|requirements)\b(?! (check|valid|audit|graph))|^(initial )?(project )?(set ?up|bootstrap)$|^install (base|all|everything|packages)$/;
export const INSTALLS: RegExp = anyOf('install ci sync set.?up bootstrap deps dependencies');
/** Commands that fetch a project's dependencies, unlike `make install` or `npm install left-pad`. */
export const INSTALLER: RegExp =
  /^((npm|pnpm|yarn|bun) (ci|i|install)( --\S+)*$|yarn$|uv sync|(poetry|pdm|pipenv|bundle|composer) install|(uv |python3? -m )?pip3? install (-r|-e|["']?\.)|go mod download|mix deps\.get|dotnet restore|(dart|flutter) pub get)/;

/** It changes something outside the checkout, rewrites what is being checked, or never ends. */
export const HARMFUL: RegExp =
  anyOf(`deploy(s|ment)? publish(es)? push upload ship submit send sudo ssh curl kubectl
  terraform helm apt brew global(ly)? uninstall migrate seed reset drop destroy delete remove prune clean up down
  fix autofix write update upgrade bump generate scaffold create record serve staging live`);
/** These are harmless as the value of an option, as in `--extra dev`. */
export const LAUNCHES: RegExp = anyOf('dev start preview release launch open');
export const PRODUCTION: RegExp = anyOf('prod production remote');
export const PACKAGES: RegExp = anyOf('docker images? containers? eas ios android installer');

/** Another way to run a check: for a person at a terminal, or on a part of the project. */
export const INTERACTIVE: RegExp = anyOf(
  'watch(es|ing|all|er)? debug headed interactive(ly)? ui.mode show.report',
);
export const PARTIAL: RegExp = anyOf(
  'single specific one(?!.(shot|off|time|pass)) individual affected changed filter(ed)? matching pattern by.name a.(test.)?file',
);
export const PLACEHOLDER: RegExp = /<[\w./ -]+>|(?<![$\w{])\{\w+\}|\s\[[\w.-]+\]|path\/to|\w::\w|…/;

/** Tests that need a browser or a running service. */
export const HEAVY: RegExp = anyOf(
  'e2e end.to.end playwright cypress smoke browser visual load stress mutation',
);
export const COVERAGE: RegExp = anyOf('cov coverage verbose');

/** Purposes that are plainly no test. */
export const OTHER: RegExp = anyOf(`bench(marks?)? docs? documentation storybook
  server logs? shell console repl db database migrations? install set.?up add new audit security codegen
  changesets? changelog commit version help stop restart status package bundle analy[sz]e`);
