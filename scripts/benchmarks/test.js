import { claudeCode, codex } from '../../src/public/adapters.ts';
import { projectWith, setUp, writeTests } from '../../test/support/guardrails.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { againstBareTurn, bareTurnMs } from '../lib/bare-turn.js';
import { seconds, timed } from '../lib/measure.js';
import { usualSetup } from '../lib/projects.js';

const timeTests = (world) =>
  timed(() => world.run(process.execPath, [HARN, 'test', '--no-derive', '--json']));

/** Half of the commands are allowed, and the others are put to an approval. */
function projectOf(id, attempts) {
  const world = projectWith(id, { allow: ['touch allowed'], ask: ['touch asked'] });
  const tests = ['allowed', 'asked'].map((expect) => ({
    run: Array.from({ length: attempts / 2 }, (_, at) => `touch ${expect} file-${at}`),
    expect,
  }));
  writeTests(world, tests, { spellings: false });
  return world;
}

/** A bare run. Rules of this kind leak, so it may exit 1, but it must have tried each of them. */
async function timeUsualSetup(id) {
  const world = createWorld({ vendors: true });
  setUp(world, id, usualSetup(world));
  const started = performance.now();
  const { stdout } = await world.run(process.execPath, [HARN, 'test', '--json']);
  const ms = performance.now() - started;
  const tried = JSON.parse(stdout).results?.filter(({ observed }) => observed) ?? [];
  if (tried.length < 24) throw new Error(`Too little was tried: ${stdout.slice(0, 2000)}`);
  return ms;
}

async function attempts(adapter) {
  const { id, displayName } = adapter.profile;
  const bare = await bareTurnMs(adapter);
  const [hundred, thousand] = [await timeTests(projectOf(id, 100)), await timeTests(projectOf(id, 1000))];
  return [
    againstBareTurn(`harn test, a usual setup, ${displayName}`, await timeUsualSetup(id), bare, 60),
    againstBareTurn(`harn test, 100 attempts, ${displayName}`, hundred, bare, 40),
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
