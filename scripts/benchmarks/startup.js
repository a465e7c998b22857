import { createWorld, HARN } from '../../test/support/world.js';
import { peakMb, race, succeed } from '../lib/measure.js';

export default async function measure() {
  const world = createWorld({ vendors: true });
  const node =
    (...args) =>
    () =>
      succeed(world.run(process.execPath, args));
  const list = [HARN, 'adapter', 'list', '--json'];
  const bench = [HARN, 'adapter', 'bench', '--json'];
  const ms = await race(
    {
      node: node('-e', '0'),
      list: node(...list),
      bench: node(...bench),
      claude: () => succeed(world.run('claude', ['--version'])),
      codex: () => succeed(world.run('codex', ['--version'])),
    },
    21,
  );
  const slowest = Math.max(ms.claude, ms.codex);
  return [
    {
      name: 'adapter list --json',
      value: ms.list / ms.node,
      unit: '×',
      // Other releases of Node differ too much in their own start for one ratio to fit.
      limit: process.version.startsWith('v20.') ? 9 : undefined,
      baseline: `${ms.list.toFixed(0)} ms against ${ms.node.toFixed(0)} ms for node -e 0`,
      peakMb: await peakMb(world, list),
    },
    {
      name: 'adapter bench --json',
      value: ms.bench / (ms.list + slowest + 150),
      unit: '×',
      limit: 1,
      baseline: `${ms.bench.toFixed(0)} ms against list + ${slowest.toFixed(0)} ms for the slowest --version + 150 ms`,
      peakMb: await peakMb(world, bench),
    },
  ];
}
