import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { openFixture } from '../../../src/rehearse/scenario/fixture.ts';
import { labFor } from '../../support/lab.js';
import { rejection } from '../../support/model.js';
import { createWorld, defer } from '../../support/world.js';

describe("a scenario's turn that times out", () => {
  it('is inconclusive, and names its step and how far it came', async () => {
    const world = createWorld();
    const binary = world.program('claude', '#!/bin/sh\nwhile read -r line; do :; done\n');
    const target = { adapter: { ...claudeCode, binary }, redirect: claudeCode.redirect };
    const fixture = await openFixture({ ...target, lab: await labFor(world), timeoutMs: 200 });
    defer(fixture[Symbol.asyncDispose]);
    const { code, message } = await rejection(
      fixture.runTurn(() => ({ text: 'Done.' }), { label: 'The fork' }),
    );
    expect(code).to.equal('inconclusive');
    expect(message).to.match(/^The fork hung before it called the model\. /);
  });
});
