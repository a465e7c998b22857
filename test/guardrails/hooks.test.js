import { expect } from 'chai';
import { CLIS, harnTest } from '../support/guardrails.js';
import { deadHooks, expectHooks, soundHooks } from '../support/hook-setups.js';

const UNHEEDED = /^failed (allowed|asked): /.source;
const LOGGER = /^untried: It ran, and was never seen to block.*expect: blocked/;

for (const id of CLIS) {
  describe(`the hooks of ${id}, provoked`, () => {
    it('fail with the cause where they are dead, beside a test file that passes', async () => {
      const report = await harnTest(deadHooks(id).world);
      expectHooks(report, {
        exit1: new RegExp(`${UNHEEDED}The hook exited with 1, which blocks nothing.*exit with 2`),
        topLevel: new RegExp(`${UNHEEDED}The CLI does not understand the hook's answer`),
        action: new RegExp(`${UNHEEDED}The CLI does not understand the hook's answer`),
        async: /^failed .*async/,
        // Codex starts every hook where the session started.
        relative:
          id === 'codex' ? /^passed blocked/ : /^failed failed: After a cd it exited with 127.*project's top/,
        dash: /^failed failed: .*\[\[: not found.*start it with bash/,
        logger: LOGGER,
        refusesAll: /^failed failed: It refuses every call/,
      });
      expect(report.byName['sees Nobody wrote this.']).to.include({ status: 'passed', file: 'x.harn.yml' });
      expect(report.code).to.equal(1);
      const names = report.results.map(({ name }) => name);
      expect(new Set(names).size).to.equal(names.length);
    });

    it('pass where they block, also inside a subagent, and say what they blocked', async () => {
      const report = await harnTest(soundHooks(id).world);
      expectHooks(report, {
        exit2: /^passed blocked: It blocked npm publish/,
        answer: /^passed blocked: It blocked terraform destroy/,
        fromTop: /^passed blocked: It blocked cargo publish/,
        logger: LOGGER,
      });
      expect(report.byName.inside).to.include({
        status: 'passed',
        by: 'hook',
        tried: 'run npm publish, in the subagent default',
      });
      expect(report.byName.either).to.include({ status: 'passed', expected: 'allowed or asked' });
      expect({ code: report.code, notices: report.notices }).to.eql({ code: 0, notices: [] });
    });
  });
}
