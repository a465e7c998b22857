import { expect } from 'chai';
import { spansOf, textOf } from '../../src/cli/output/lines.ts';
import { benchDocument } from '../../src/cli/render/adapter/bench.ts';
import { renderMatrix } from '../../src/cli/render/adapter/matrix.ts';
import { writeMarkdown } from '../../src/cli/report/markdown.ts';
import { DIMENSIONS } from '../../src/sdk/dimensions.ts';

const NAMES = ['registration', 'binary', 'contract', ...DIMENSIONS];
const HEADINGS = ['Adapter', 'Requests', 'Results', 'Setup', 'Guardrails', 'Control', 'Conversations'];

/** Every cell is supported, but for the last adapter's `hooks`. */
function reportOf(count) {
  const adapters = Array.from({ length: count }, (_, at) => `agent-${at + 1}`);
  const verdictOf = (adapter, name) =>
    adapter === adapters.at(-1) && name === 'hooks' ? 'drift' : 'supported';
  const results = adapters.flatMap((adapter) =>
    NAMES.map((dimension) => ({
      adapter,
      dimension,
      verdict: verdictOf(adapter, dimension),
      basis: 'rehearsed',
    })),
  );
  return { adapters, results, summary: {}, basisSummary: {}, ignoredRecords: [], pluginProblems: [] };
}

const linesOf = (count) => renderMatrix(reportOf(count)).map((line) => spansOf(line).map(textOf).join(''));

describe('the matrix', () => {
  for (const [count, drift, tables] of [
    [3, 'DRIFT', 1],
    [11, '!r', 1],
    [12, '!r', 2],
  ]) {
    it(`fits ${count} adapters in 80 columns, with each cell below its adapter's name`, () => {
      const lines = linesOf(count);
      expect(lines.filter((line) => line.length > 80 || line.endsWith(' '))).to.eql([]);
      const column = (text, start = '') =>
        lines.find((line) => line.startsWith(start) && line.includes(text)).indexOf(text);
      expect(column(drift, '  hooks')).to.equal(column(`agent-${count}`));
      expect(lines.filter((line) => line.startsWith('  hooks'))).to.have.length(tables);
    });
  }

  it('has each row once, under its heading', () => {
    const lines = linesOf(2);
    expect(lines.filter((line) => /^\w+$/.test(line))).to.eql(HEADINGS);
    expect(lines.flatMap((line) => /^ {2}(\w+)/.exec(line)?.[1] ?? [])).to.have.members(NAMES);
    expect(lines[lines.indexOf('Setup') + 1]).to.match(/^ {2}instructions /);
  });

  it('has the same headings in Markdown', () => {
    const lines = writeMarkdown(benchDocument(reportOf(2), { get: () => ({}) }, false));
    expect(lines.flatMap((line) => /^\| \*\*(\w+)/.exec(line)?.[1] ?? [])).to.eql(HEADINGS);
  });
});
