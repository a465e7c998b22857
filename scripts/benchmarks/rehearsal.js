import { claudeCode } from '../../src/public/adapters.ts';
import { realVendor } from '../../test/support/model.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { bareTurn } from '../lib/bare-turn.js';
import { median, peakMb, race } from '../lib/measure.js';

export default async function measure() {
  const { world } = await realVendor(claudeCode);
  const [bare, whole, peaks] = [[], [], []];
  for (let round = 0; round < 3; round++) {
    bare.push((await race({ turn: () => bareTurn(world, claudeCode) }, 5)).turn);
    const operator = createWorld({ vendors: true });
    const started = performance.now();
    peaks.push(await peakMb(operator, [HARN, 'adapter', 'rehearse', '--json']));
    whole.push(performance.now() - started);
  }
  return [
    {
      name: 'adapter rehearse, both adapters',
      value: median(whole) / median(bare),
      unit: '×',
      limit: 50,
      baseline: `${(median(whole) / 1000).toFixed(1)} s against ${median(bare).toFixed(0)} ms for one bare claude -p turn`,
      peakMb: Math.max(...peaks),
    },
  ];
}
