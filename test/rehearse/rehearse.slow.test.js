import { expect } from 'chai';
import { createWorld } from '../support/world.js';

const rowOf = ({ results }, adapter, dimension) =>
  results.find((row) => row.adapter === adapter && row.dimension === dimension);

describe('harn adapter rehearse', function () {
  this.timeout(600_000);

  it('settles the contract drift of an older Codex', async () => {
    const world = createWorld({ vendors: 'vendors-old' });
    const before = await world.harn(['adapter', 'bench', 'codex', '--json']);
    expect({ code: before.code, verdict: rowOf(before.json, 'codex', 'contract').verdict }).to.eql({
      code: 1,
      verdict: 'drift',
    });

    const { code, json } = await world.harn(['adapter', 'rehearse', 'codex', '--json']);
    const contract = rowOf(json, 'codex', 'contract');
    expect(
      contract,
      JSON.stringify([json.rehearsals, json.results.filter((r) => r.verdict === 'drift')]),
    ).to.include({ verdict: 'supported', basis: 'rehearsed' });
    expect(contract.note).to.include('0.144.6').and.include('0.177.3');
    expect({ code, benchCode: (await world.harn(['adapter', 'bench', 'codex'])).code }).to.eql({
      code: 0,
      benchCode: 0,
    });
  });
});
