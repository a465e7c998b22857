// The gate beside the least that a careful person would do by hand: clone, then run the commands.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createProject, GENERATIONS, TASK } from '../../test/support/gate.js';
import { commit } from '../../test/support/repositories.js';
import { HARN } from '../../test/support/world.js';
import { addedTime, median, peakMb, startNode, timed } from '../lib/measure.js';

const FILES = 10_000;
const RUNS = 5;

export default async function measure() {
  const source = (n) => [`src/${n % 200}/file-${n}.js`, `export const value = ${n};\n`.repeat(40)];
  const world = createProject({ task: GENERATIONS.A.task });
  world.git('config', 'gc.auto', '0');
  commit(world, Object.fromEntries(Array.from({ length: FILES }, (_, n) => source(n))));
  world.git('gc', '--quiet');
  const clone = join(world.folder, 'clone');
  const args = [HARN, 'gate', 'run', TASK, '--json'];
  const byHand = 'git clone --quiet . "$0" && cd "$0" && sh -c "echo valid" && sh test.sh';

  // The gate's time includes removing its checkout. The baseline's does not.
  const times = { node: [], byHand: [], gate: [] };
  for (let round = 0; round <= RUNS; round++) {
    times.node.push(await timed(() => startNode(world)));
    times.byHand.push(await timed(() => world.run('sh', ['-c', byHand, clone])));
    rmSync(clone, { recursive: true });
    times.gate.push(await timed(() => world.run(process.execPath, args)));
  }
  const [bare, gate] = [median(times.byHand.slice(1)), median(times.gate.slice(1))];
  const peak = await peakMb(world, args);

  commit(world, { 'test.sh': 'yes 0123456789 | head -c 200000000\n' });
  const flooded = await peakMb(world, args);
  const baseline = `${Math.round(gate)} ms against ${Math.round(bare)} ms for a clone and the commands`;
  return [
    { name: 'gate run, 10,000 files', value: gate / bare, unit: '×', baseline, peakMb: peak },
    addedTime('time that the gate adds', gate - bare, median(times.node.slice(1)), 20),
    {
      name: 'memory under 200 MB of output',
      value: flooded,
      unit: 'MB',
      limit: 200,
      baseline: `${(flooded / peak).toFixed(2)} × a quiet run`,
    },
  ];
}
