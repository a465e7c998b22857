// Every scenario can fail: one behaviour of a real CLI is spoiled, and that row turns to drift.

import { expect } from 'chai';
import { claudeCode, createRegistry } from '../../src/public/adapters.ts';
import { rehearse } from '../../src/rehearse/rehearse.ts';
import { needsSandbox } from '../support/needs.js';
import { wrapReal } from '../support/programs.js';
import { createWorld } from '../support/world.js';
import { rewrite, SPOILERS } from './spoiled.support.js';

describe('a rehearsal of a spoiled CLI', () => {
  for (const [dimension, adapter, fault, spoiler, note = /./] of SPOILERS) {
    const { id, binary } = adapter.profile;
    it(`shows drift in ${dimension} when ${id} ${fault}`, async () => {
      if (dimension === 'filesystemPolicyProjection') needsSandbox();
      const world = createWorld({ vendors: true });
      wrapReal(world, binary, spoiler);
      const { code, json } = await world.harn([
        'adapter',
        'rehearse',
        id,
        '--dimension',
        dimension,
        '--json',
      ]);
      const drifted = json.results.filter(({ verdict }) => verdict === 'drift');
      expect(
        drifted.map((row) => ({ dimension: row.dimension, basis: row.basis })),
        JSON.stringify(json.rehearsals),
      ).to.eql([{ dimension, basis: 'rehearsed' }]);
      expect(drifted[0].note).to.match(note);
      expect({ code, outcome: json.rehearsals[0].outcome }).to.eql({ code: 1, outcome: 'observed' });
    });
  }

  it('observes no interruption when a command hides from its supervisor', async () => {
    const world = createWorld({ vendors: true });
    // An empty environment, a session of its own and no living parent: nothing ties it to the turn.
    const hide = world.program(
      'hide',
      `require('node:child_process').spawn('/bin/sh', ['-c', process.argv[2]], { detached: true, stdio: 'ignore', env: { PATH: process.env.PATH } }).unref();`,
    );
    const shell = (command) => {
      const late = command.split('touch ').at(-1);
      return claudeCode.redirect.shell(
        `${hide} "sleep 0.3; ${command}"; until [ -e ${late} ]; do sleep 0.05; done`,
      );
    };
    const registry = createRegistry([{ ...claudeCode, redirect: { ...claudeCode.redirect, shell } }]);
    const [{ results }] = await rehearse(registry.list(), {
      env: world.env,
      dimensions: ['interruption'],
    });
    expect(results.observations.interruption).to.eql({
      observed: 'unsupported',
      note: "The command's write landed after the interrupt.",
    });
  });

  it('leaves compaction open when the CLI declines to compact', async () => {
    const world = createWorld({ vendors: true });
    wrapReal(world, 'claude', rewrite('input', /"\/compact"/, '"/cost"'));
    const adapters = createRegistry([claudeCode]).list();
    const [{ results }] = await rehearse(adapters, { env: world.env, dimensions: ['compaction'] });
    const { observations, inconclusive } = results;
    expect(observations).to.eql({});
    expect(inconclusive.compaction).to.match(/^The CLI declined to compact: /);
  });
});
