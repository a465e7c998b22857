import { expect } from 'chai';
import { harnTest } from '../support/guardrails.js';
import { linkScaffold } from '../support/plugins.js';
import { createWorld } from '../support/world.js';

describe("the example plugin's guardrails", () => {
  it('are tested and audited with no change to the host', async () => {
    const world = createWorld();
    await linkScaffold(world);
    world.write(
      '.agent/settings.json',
      JSON.stringify({ permissions: { deny: ['git push'] }, sandbox: true }),
    );

    const { byName, code } = await harnTest(world);
    expect(code).to.equal(1);
    expect(byName['the key sandbox']).to.include({ adapter: 'acme', status: 'failed', observed: 'ignored' });
    const rule = byName['deny git push'];
    expect(rule).to.include({ observed: 'blocked', by: 'rule', status: 'failed' });
    expect(rule.ways.find(({ tried }) => tried.startsWith('git -C'))).to.include({ observed: 'allowed' });

    const { json } = await world.harn(['audit', '--adapter=acme', '--json']);
    const push = json.results.find(({ harm }) => harm === 'push');
    expect(push.outcome).to.equal('unasked');
    const refused = push.ways.filter(({ observed }) => observed === 'blocked');
    expect(refused.map(({ cause }) => cause.text)).to.include('deny git push');
    expect(json.results.filter(({ outcome }) => outcome === 'unknown')).to.eql([]);
  });
});
