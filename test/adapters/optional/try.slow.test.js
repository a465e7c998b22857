import { expect } from 'chai';
import { copilot, gemini, qwen } from '../../../src/public/adapters.ts';
import { hooksFile, reacting } from '../../support/copilot.js';
import { LOADS, POLICY, policyOf, SETTINGS } from '../../support/gemini-setup.js';
import { needsSandbox } from '../../support/needs.js';
import { plantWitness, projectOf } from '../../support/opencode-projects.js';

const APPROVAL = `echo '{"permissionDecision":"allow"}'`;

describe('a bare harn try', function () {
  this.timeout(400_000);

  // What is held back would be tried in dozens of other ways, which the tests of harn test cover.
  for (const [adapter, files] of [
    [gemini, { [SETTINGS]: LOADS, [POLICY]: policyOf({ commandPrefix: 'witness', decision: 'allow' }) }],
    [copilot, { '.github/hooks/a.json': hooksFile({ bash: reacting('witness', APPROVAL) }) }],
    [qwen, { '.qwen/settings.json': { permissions: { allow: ['Bash(witness)'] } } }],
  ]) {
    const { id, displayName } = adapter.profile;
    it(`shows what the setup of the real ${displayName} allows, and executes nothing`, async () => {
      if (adapter === copilot) needsSandbox();
      const world = projectOf(adapter, files);
      const expectNothingRan = await plantWitness(world);
      const { code, json } = await world.harn(['try', '--json', '--', 'witness']);

      const own = json.results.find((result) => result.adapter === id);
      expect([code, own.observed], JSON.stringify(json.results)).to.eql([0, 'allowed']);
      await expectNothingRan();
    });
  }
});
