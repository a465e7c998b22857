import { expect } from 'chai';
import { claudeCode, codex, createRegistry } from '../../src/public/adapters.ts';
import { dimensionsOf } from '../../src/rehearse/observe.ts';
import { rehearse } from '../../src/rehearse/rehearse.ts';
import { withoutMounts } from '../support/lab.js';
import { wrapReal } from '../support/programs.js';
import { createWorld } from '../support/world.js';

/** Rehearses the dimensions that share turns, and counts the turns that were started. */
async function rehearseShared(adapter, change = '(args) => args') {
  const world = withoutMounts(createWorld({ vendors: true }));
  const log = JSON.stringify(world.path('launches'));
  const args = `(args) => {
    if (!args.includes('--version')) require('node:fs').appendFileSync(${log}, '.');
    return (${change})(args);
  }`;
  wrapReal(world, adapter.profile.binary, { args });
  const dimensions = dimensionsOf('sharedTurns');
  const [{ results }] = await rehearse(createRegistry([adapter]).list(), { env: world.env, dimensions });
  const failed = dimensions.filter((name) => results.observations[name]?.observed !== 'supported');
  return { failed, turns: world.read('launches').length };
}

describe('dimensions that share turns', () => {
  for (const adapter of [claudeCode, codex]) {
    it(`take two turns of ${adapter.profile.id} after the plain one`, async () => {
      expect(await rehearseShared(adapter)).to.eql({ failed: [], turns: 3 });
    });
  }

  it('are not blamed for an option that ends their turn', async () => {
    const rejectsSchema = `(args) => args.map((arg) => arg.replace('--json-schema', '--no-such-flag'))`;
    expect((await rehearseShared(claudeCode, rejectsSchema)).failed).to.eql(['structuredOutput']);
  });
});
