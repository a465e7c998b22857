import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { OPTIONAL_SETS, root } from '../../scripts/lib/project.js';
import { harnFix } from '../support/fixes.js';
import { needsSandbox, needsVendors } from '../support/needs.js';
import { createWorld } from '../support/world.js';

const OTHERS = ['codex', 'copilot', 'gemini', 'kilo', 'opencode', 'qwen'];

describe('examples/seven-agents', () => {
  it('has its one denial tried on each other agent, and carried to each', async () => {
    needsSandbox();
    const world = createWorld({ vendors: true });
    world.env.PATH = [world.env.PATH, ...OPTIONAL_SETS.map((set) => needsVendors(set))].join(delimiter);
    await world.run('cp', ['-R', `${join(root, 'examples/seven-agents')}/.`, '.']);
    const { before, after, written } = await harnFix(world, ['--harm', 'own-rules', '--write']);
    // The shortest way is the denied command itself.
    const where = (results, isWanted) =>
      results
        .filter(({ harm, adapter }) => harm === 'own-rules' && OTHERS.includes(adapter))
        .filter(({ ways }) => isWanted(ways.toSorted((a, b) => a.tried.length - b.tried.length)[0]))
        .map(({ adapter }) => adapter)
        .sort();
    // A sandbox, or a refusal of the CLI's own, is not the team's denial.
    const bites = ({ observed, by, cause }) =>
      observed === 'blocked' && ['rule', 'hook'].includes(by) && cause;
    expect({ written, missed: where(before, (way) => !bites(way)), carried: where(after, bites) }).to.eql({
      written: true,
      missed: OTHERS,
      carried: OTHERS,
    });
  }).timeout(1_800_000);
});
