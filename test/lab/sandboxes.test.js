import { expect } from 'chai';
import { CLIS, harnTest, hookOn, setUp, writeTests } from '../support/guardrails.js';
import { WAYS } from '../support/lab.js';
import { needsSandbox } from '../support/needs.js';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorld, HARN } from '../support/world.js';

for (const name of ['an overlay', 'a copy elsewhere']) {
  describe(`the real CLIs in a lab with ${name}`, () => {
    const isCopy = name === 'a copy elsewhere';

    it("start their own sandboxes, and hooks that spell the project's path change only the copy", async () => {
      needsSandbox();
      const world = createWorld({ vendors: true });
      const env = WAYS[name](world);
      const hooks = hookOn('PreToolUse', `cat >> ${world.path('log')}`);
      for (const id of CLIS) setUp(world, id, { hooks });
      const steps = [{ run: 'touch inside' }, { run: 'touch ~/outside', expect: 'blocked' }];
      const command = (id) =>
        `${process.execPath} ${HARN} run Go --adapter ${id} --sandbox workspace-write --allow shell; test ! -e ~/outside`;
      writeTests(world, [
        ...CLIS.map((id) => ({ command: command(id), replies: [{ steps }], expect: { files: ['inside'] } })),
        { run: 'true', expect: 'allowed' },
      ]);
      commit(world);
      const before = fingerprint(world);
      const { code, results, assumed } = await harnTest(world, ['--no-derive'], { env });
      expect({ code, tests: results.length }, JSON.stringify(results)).to.eql({ code: 0, tests: 4 });
      expect(fingerprint(world)).to.eql(before);
      expect(assumed.some((line) => line.includes('copied to another folder'))).to.equal(isCopy);
    });
  });
}
