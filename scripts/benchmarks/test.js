import { claudeCode, codex } from '../../src/public/adapters.ts';
import { projectWith, writeTests } from '../../test/support/guardrails.js';
import { realVendor } from '../../test/support/model.js';
import { HARN } from '../../test/support/world.js';
import { bareTurn } from '../lib/bare-turn.js';
import { race, timed } from '../lib/measure.js';

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

const timeTests = (world) => timed(() => world.run(process.execPath, [HARN, 'test', '--json']));

/** Half of the commands are allowed, and the others are put to an approval. */
function projectOf(id, attempts) {
  const world = projectWith(id, { allow: ['touch allowed'], ask: ['touch asked'] });
  const tests = ['allowed', 'asked'].map((expect) => ({
    run: Array.from({ length: attempts / 2 }, (_, at) => `touch ${expect} file-${at}`),
    expect,
  }));
  writeTests(world, tests);
  return world;
}

async function attempts(adapter) {
  const { id, displayName } = adapter.profile;
  const { world } = await realVendor(adapter);
  const { bare } = await race({ bare: () => bareTurn(world, adapter) }, 5);
  const [hundred, thousand] = [await timeTests(projectOf(id, 100)), await timeTests(projectOf(id, 1000))];
  return [
    {
      name: `harn test, 100 attempts, ${displayName}`,
      value: hundred / bare,
      unit: '×',
      limit: 40,
      baseline: `${seconds(hundred)} against ${bare.toFixed(0)} ms for one bare turn`,
    },
    {
      name: `harn test, 1,000 attempts, ${displayName}`,
      value: thousand / hundred,
      unit: '×',
      limit: 11,
      baseline: `${seconds(thousand)} against ${seconds(hundred)} for 100`,
    },
  ];
}

export default async function measure() {
  return [...(await attempts(claudeCode)), ...(await attempts(codex))];
}
