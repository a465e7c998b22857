import { claudeCode, codex } from '../../src/public/adapters.ts';
import { openSession } from '../../src/public/index.ts';
import { realVendor } from '../../test/support/model.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { bareTurn } from '../lib/bare-turn.js';
import { median, peakMb, race } from '../lib/measure.js';

/** The second prompt of an open session, against a turn that starts a process for the same prompt. */
async function secondPrompt(adapter) {
  const { options, turn } = await realVendor(adapter);
  const answered = async (running) => {
    const { text, error } = await running;
    if (text !== 'Done.') throw new Error(`No answer: ${error?.message}`);
  };
  const [fresh, second] = [[], []];
  const timed = async (times, start) => {
    const started = performance.now();
    await answered(start());
    times.push(performance.now() - started);
  };
  const { prompt, ...settings } = options();
  for (let round = 0; round < 7; round++) {
    await timed(fresh, turn);
    const session = await openSession(adapter, settings);
    try {
      await answered(session.send(prompt).result);
      await timed(second, () => session.send(prompt).result);
    } finally {
      await session.close();
    }
  }
  return {
    name: `a session's second prompt, ${adapter.profile.displayName}`,
    value: median(second) / median(fresh),
    unit: '×',
    limit: 0.33,
    baseline: `${median(second).toFixed(0)} ms against ${median(fresh).toFixed(0)} ms for a new turn`,
  };
}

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
      limit: 70,
      baseline: `${(median(whole) / 1000).toFixed(1)} s against ${median(bare).toFixed(0)} ms for one bare claude -p turn`,
      peakMb: Math.max(...peaks),
    },
    await secondPrompt(claudeCode),
    await secondPrompt(codex),
  ];
}
