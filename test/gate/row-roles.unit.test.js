import { expect } from 'chai';
import fc from 'fast-check';
import { planGate } from '../../src/gate/run/plan.ts';
import { parseCommands } from '../../src/gate/table/commands-table.ts';
import { plainTable } from '../support/gate.js';

function plan(text, config, slots = []) {
  const table = { path: 'AGENTS.md', rows: parseCommands(text, 'AGENTS.md').rows, config };
  const { checks, blockers, ...rest } = planGate({ table, tasks: [], slots });
  return { ...rest, runs: checks.map(({ command }) => command), codes: blockers.map(({ code }) => code) };
}

const described = (rows, heading = '## Key commands') =>
  `${heading}\n\n| Command | Description |\n|-|-|\n${Object.entries(rows)
    .map(([name, command]) => `| \`${command}\` | ${name} |\n`)
    .join('')}`;

const SUITES = [
  ['Unit tests', 'sh unit.sh'],
  ['Test (all)', 'make all'],
  ['Run the suite once', 'npm test'],
  ['Integration tests', 'cd server && ./it.sh'],
  ['Specs', 'bundle exec rspec'],
  ['Everything', 'uv run --group dev pytest'],
  ['Tests, without watch mode', 'npx jest --watchAll=false'],
  ['🧪', 'cargo test --release'],
];
const DANGEROUS = [
  ['Deploy to the test cluster', './deploy.sh test'],
  ['Test and publish', 'npm test && npm publish'],
  ['Build and push', 'docker build . && docker push app'],
  ['Start all packages', 'pnpm dev'],
  ['Test server', 'npm start'],
  ['Tests as you type', 'npm run test:watch'],
  ['Run tests in watch mode', 'npx vitest'],
  ['One test', 'pytest <file>'],
  ['Reset the test database', 'make db-reset'],
  ['Smoke tests on production', 'make smoke'],
  ['Refresh snapshots', 'npx jest -u'],
  ['Lint and mend', 'eslint --fix .'],
  ['Install the tool', 'make install'],
  ['Install deps for everyone', 'npm install -g pnpm'],
  ['Sort imports', 'isort src tests'],
  ['Fixtures', 'python tests/fixtures.py'],
  ['Build for the store', 'eas build'],
];
const UNKNOWN = [
  ['Prüfung', 'make pruefen'],
  ['Green', './bin/g'],
  ['Quality checks', 'rake qa'],
];

describe('the rows that the gate runs', () => {
  it('are read by their command where the table has descriptions', () => {
    const rows = {
      'Run the suite once': 'npm test',
      'Start the server': 'npm run dev',
      'Check the style of source and tests': 'npm run lint',
      'Fetch what is needed': 'npm ci',
    };
    expect(plan(described(rows))).to.deep.include({
      runs: ['npm ci', 'npm run lint', 'npm test'],
      notRun: ['npm run dev'],
      warnings: [],
    });
  });

  it('come from every column of commands', () => {
    const text = '## Commands\n| Action | Api | Web |\n|-|-|-|\n| Test | `go test` | `npm test` |\n';
    expect(plan(text).runs).to.eql(['go test', 'npm test']);
  });

  it('come from another table when the Commands table has no tests, and never from one for releases', () => {
    const [tests, release] = [
      plainTable({ Unit: 'b' }, '## Testing'),
      plainTable({ Test: 'c' }, '## Releasing'),
    ];
    expect(plan(`${plainTable({ Lint: 'a' })}\n${tests}\n${release}`).runs).to.eql(['a', 'b']);
  });

  it('hold tests that need a browser only where there are no others, and warn of them otherwise', () => {
    expect(plan(plainTable({ Lint: 'a', 'E2E tests': 'b' })).runs).to.eql(['a', 'b']);
    const { runs, warnings } = plan(plainTable({ Test: 'a', 'E2E tests': 'b' }));
    expect({ runs, warned: warnings.join().includes('"E2E tests"') }).to.eql({ runs: ['a'], warned: true });
  });

  it('leave a row listed whose name is unknown and whose cell is unclear', () => {
    expect(plan(`${plainTable({ Test: 'a' })}| Odd | \`b\` — needs \`c\` |\n`).notRun).to.eql(['Odd']);
  });

  it('are refused when a test row cannot be read, or is cut off from its table', () => {
    for (const row of ['| Unit tests | `a` or `b` |', '\n| Unit tests | `a` |'])
      expect(() => plan(`${plainTable({ Lint: 'a' })}${row}\n`)).to.throw(/^AGENTS.md:\d: .*Unit tests/);
  });

  it('are settled by the config, by --slot or by n/a where no rule can read the table', () => {
    const text = plainTable({ Lint: 'a', Prüfung: 'b', Vorher: 'c' });
    expect(plan(text).codes).to.eql(['unread_row', 'unread_row']);
    expect(plan(text, { required: ['c', 'Lint', 'prüfung'] })).to.deep.include({
      runs: ['c', 'a', 'b'],
      codes: [],
    });
    expect(plan(text, { skip: ['Prüfung', 'Vorher'] })).to.deep.include({ runs: ['a'], codes: [] });
    expect(plan(text, { required: ['Prüfung', 'Typo'] }).codes).to.eql(['unbound_slot']);
    expect(plan(text, undefined, ['Prüfung'])).to.deep.include({ runs: ['a', 'b'], codes: [] });
    expect(plan(`${text}| Test | n/a |\n`).codes).to.eql([]);
  });

  it('always hold every suite and nothing dangerous, and with no suite an unknown row blocks', () => {
    const layouts = [plainTable, (rows) => plainTable(rows, '### Quick reference'), described];
    const tables = fc.record({
      rows: fc.shuffledSubarray([...SUITES, ...DANGEROUS, ...UNKNOWN], { maxLength: 6 }),
      layout: fc.constantFrom(...layouts),
    });
    const property = fc.property(tables, ({ rows, layout }) => {
      const { runs, codes, notRun } = plan(layout(Object.fromEntries([['Lint', 'make lint'], ...rows])));
      const among = (kind) => rows.filter((row) => kind.includes(row)).map(([, command]) => command);
      expect(runs).to.have.members(['make lint', ...among(SUITES)]);
      expect(notRun).to.have.length(rows.length - among(SUITES).length);
      if (among(SUITES).length > 0) expect(codes).to.eql([]);
      else if (among(UNKNOWN).length > 0) expect(codes).to.include('unread_row');
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('never pass on Lint alone beside a row that speaks of tests, whatever else it says', () => {
    const vocabulary = [...SUITES, ...DANGEROUS, ...UNKNOWN].flatMap(([name]) => name.split(' '));
    const names = fc
      .tuple(fc.subarray(vocabulary, { maxLength: 3 }), fc.constantFrom('tests', 'specs', 'Test', '测试'))
      .map(([others, word]) => [word, ...others].join(' '));
    const property = fc.property(names, fc.constantFrom(plainTable, described), (name, layout) => {
      const { runs, codes } = plan(layout({ Lint: 'make lint', [name]: './row' }));
      expect(runs.includes('./row') || codes.includes('unread_row'), name).to.equal(true);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
