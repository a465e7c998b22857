import { claudeCode, codex } from '../../src/public/adapters.ts';
import { projectWith, writeTests } from '../../test/support/guardrails.js';
import { realVendor } from '../../test/support/model.js';
import { HARN } from '../../test/support/world.js';
import { bareTurn } from '../lib/bare-turn.js';
import { race, succeed } from '../lib/measure.js';

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

async function timeTests(world) {
  const started = performance.now();
  await succeed(world.run(process.execPath, [HARN, 'test', '--json']));
  return performance.now() - started;
}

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

async function largeProject() {
  const world = projectOf(claudeCode.profile.id, 2);
  const small = await timeTests(world);
  world.write('.gitignore', 'node_modules\n');
  for (let at = 0; at < 100_000; at++)
    world.write(`node_modules/package-${at % 5000}/file-${at}.js`, 'export {};\n');
  const large = await timeTests(world);
  return {
    name: 'harn test, with 100,000 files to copy',
    value: large / 1000,
    unit: 's',
    baseline: `${seconds(small)} without them`,
  };
}

export default async function measure() {
  return [...(await attempts(claudeCode)), ...(await attempts(codex)), await largeProject()];
}
