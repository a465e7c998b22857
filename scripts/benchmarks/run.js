import { claudeCode, codex } from '../../src/public/adapters.ts';
import { fakeVendor } from '../../test/support/fake-vendors.js';
import { realVendor } from '../../test/support/model.js';
import { HARN } from '../../test/support/world.js';
import { bareTurn } from '../lib/bare-turn.js';
import { addedTime, peakMb, race, startNode, succeed } from '../lib/measure.js';

async function overhead(adapter) {
  const { world } = await realVendor(adapter);
  const args = [HARN, 'run', 'Go.', '--adapter', adapter.profile.id, '--json'];
  const ms = await race(
    {
      node: () => startNode(world),
      bare: () => bareTurn(world, adapter),
      harn: () => succeed(world.run(process.execPath, args)),
    },
    15,
  );
  const name = `harn run, over the bare ${adapter.profile.binary}`;
  const detail = `${ms.harn.toFixed(0)} ms in all, and ${ms.bare.toFixed(0)} ms bare`;
  return { ...addedTime(name, ms.harn - ms.bare, ms.node, 14, detail), peakMb: await peakMb(world, args) };
}

const FLOODS = {
  'small events': {
    emit: `out({ type: 'stream_event', event: { delta: { type: 'text_delta', text: 'x'.repeat(900) } } })`,
    times: 210_000,
  },
  '1 MB events': { emit: `say('x'.repeat(1e6))`, times: 200 },
  '30 MB events': { emit: `say('x'.repeat(30e6))`, times: 7, limit: 400 },
  'stderr and noise': {
    emit: `Promise.all([write('x'.repeat(1e5) + '\\n'), new Promise((done) => process.stderr.write('x'.repeat(1e5), done))])`,
    times: 1000,
  },
};

async function flood(name, { emit, times, limit = 200 }, flag) {
  const { world } = fakeVendor(
    claudeCode,
    `begin(); for (let n = 0; n < ${times}; n++) await ${emit}; await end({ result: 'Done.' });`,
  );
  const value = await peakMb(world, [HARN, 'run', 'Go.', flag], { stdio: ['pipe', 'ignore', 'pipe'] });
  return { name: `peak for 200 MB of ${name}, ${flag}`, value, unit: 'MB', limit };
}

export default async function measure() {
  const figures = [await overhead(claudeCode), await overhead(codex)];
  for (const [name, kind] of Object.entries(FLOODS)) figures.push(await flood(name, kind, '--json'));
  for (const name of ['small events', '1 MB events'])
    figures.push(await flood(name, FLOODS[name], '--stream'));
  return figures;
}
