import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../src/public/adapters.ts';
import { openFixture } from '../../src/scenario/fixture.ts';
import { rejection } from '../support/model.js';
import { createWorld, defer } from '../support/world.js';

describe("a scenario's turn that times out", () => {
  it('is inconclusive, and names its step and how far it came', async () => {
    const world = createWorld();
    const binary = world.program('claude', '#!/bin/sh\nwhile read -r line; do :; done\n');
    const target = { adapter: { ...claudeCode, binary }, redirect: claudeCode.redirect, env: world.env };
    const folder = join(world.folder, 'fixture');
    const fixture = await openFixture({ ...target, cache: folder, timeoutMs: 200 }, folder);
    defer(fixture.close);
    const { code, message } = await rejection(
      fixture.runTurn(() => ({ text: 'Done.' }), { step: 'The fork' }),
    );
    expect(code).to.equal('inconclusive');
    expect(message).to.match(/^The fork hung before it called the model\. /);
  });
});
