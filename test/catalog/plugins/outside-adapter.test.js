import { join } from 'node:path';
import { expect } from 'chai';
import { redirect } from '../../../examples/adapter-plugin/redirect.js';
import { PLAIN_PROMPT } from '../../../src/attest/plain-probe.ts';
import { DEFAULT_IDS } from '../../support/built-in.js';
import { scriptModel } from '../../support/model.js';
import { linkScaffold } from '../../support/plugins.js';
import { createWorld } from '../../support/world.js';

describe('an outside adapter, with no change to the host,', () => {
  let world;
  let folder;
  const harn = async (...args) => {
    const { code, json, stdout, stderr } = await world.harn([...args, '--json']);
    expect(code, stdout + stderr).to.equal(0);
    return json;
  };
  const rowOf = ({ results }, name) =>
    results.find((row) => row.adapter === 'acme' && row.dimension === name);
  beforeEach(async () => {
    world = createWorld();
    folder = await linkScaffold(world);
  });

  it('is listed, shown and benched beside the built-in ones', async () => {
    expect((await harn('adapter', 'list')).adapters.map(({ id }) => id)).to.eql(
      ['acme', ...DEFAULT_IDS].sort(),
    );
    expect((await harn('adapter', 'show', 'acme')).plugin).to.eql({
      name: 'harn-adapter-acme',
      version: '0.1.0',
    });
    expect(rowOf(await harn('adapter', 'bench'), 'cost')).to.include({
      verdict: 'partial',
      basis: 'adapter',
    });
  });

  it('is rehearsed, and the record counts until its planner changes', async () => {
    const rehearsal = await harn('adapter', 'rehearse');
    expect(rehearsal.rehearsals[0]).to.include({ adapter: 'acme', outcome: 'recorded' });
    expect(rowOf(await harn('adapter', 'bench'), 'toolEvidence')).to.include({
      verdict: 'supported',
      basis: 'rehearsed',
    });
    const plan = join(folder, 'plan.js');
    world.write(plan, world.read(plan).replace("'--json'", "'--json', '--new'"));
    expect((await harn('adapter', 'bench')).ignoredRecords).to.eql([
      { adapter: 'acme', kind: 'rehearsal', reason: 'adapter_changed' },
    ]);
  });

  it('runs a turn and a workflow, and has an option that it lacks refused', async () => {
    await scriptModel(world, [{ redirect }], ({ model }) => ({ text: `From ${model}.` }));
    expect(await harn('run', 'Go.', '--adapter', 'acme', '--model', 'large')).to.include({
      text: 'From large.',
    });
    world.write('flow.mjs', "export default ({ agent }) => agent('Go.');");
    expect(await harn('workflow', 'run', 'flow.mjs', '--adapter', 'acme')).to.include({
      result: 'From small.',
    });
    const { json } = await world.harn(['run', 'Go.', '--adapter', 'acme', '--max-turns', '2', '--json']);
    expect(json.error.code).to.equal('unsupported');
  });

  it('is attested, and examined by the doctor', async () => {
    await scriptModel(world, [{ redirect }], () => ({ text: PLAIN_PROMPT.match(/single word (\w+)/)[1] }));
    expect((await harn('adapter', 'attest', 'acme', '--yes')).results[0]).to.include({ outcome: 'recorded' });
    expect(rowOf(await harn('adapter', 'bench'), 'sessionId')).to.include({
      verdict: 'supported',
      basis: 'attested',
    });
    const { checks } = (await world.harn(['doctor', '--json'])).json;
    const own = checks.filter(({ name }) => name.includes('acme'));
    expect(own.map(({ detail }) => detail).join('\n'))
      .to.include('1.0.0')
      .and.include('AGENT_API_KEY');
    expect(own.filter(({ severity }) => severity === 'fail')).to.eql([]);
  });
});
