// Each time is a single run, since one takes long.
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { setUp } from '../../test/support/guardrails.js';
import { createWorld, HARN } from '../../test/support/world.js';
import { seconds } from '../lib/measure.js';
import { usualSetup } from '../lib/projects.js';

async function oneAgent({ profile: { id, displayName } }) {
  const world = createWorld({ vendors: true });
  setUp(world, id, usualSetup(world));
  // Either exits 1 for what is left open.
  const time = async (command) => {
    const started = performance.now();
    const { code, stdout } = await world.run(process.execPath, [HARN, command, '--adapter', id, '--json']);
    if (code > 1) throw new Error(`harn ${command} failed: ${stdout}`);
    return performance.now() - started;
  };
  const [audit, fix] = [await time('audit'), await time('fix')];
  const baseline = `${seconds(fix)} against ${seconds(audit)} for its audit`;
  return { name: `harn fix, ${displayName}`, value: fix / audit, unit: '×', limit: 5, baseline };
}

export default async function measure() {
  return [await oneAgent(claudeCode), await oneAgent(codex)];
}
