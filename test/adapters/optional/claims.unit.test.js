import { expect } from 'chai';
import { cline, copilot, gemini, kilo, kimi, opencode, pi, qwen } from '../../../src/public/adapters.ts';
import { DEFINITIONS } from '../../../src/rehearse/dimensions/index.ts';

for (const { profile } of [cline, copilot, gemini, kilo, kimi, opencode, pi, qwen]) {
  describe(`the profile of ${profile.id}`, () => {
    it('has a claim for every dimension, and names the limit of each that is not supported', () => {
      const { capabilities, notApplicable = {} } = profile;
      const isExplained = ({ support, note } = {}) => support === 'supported' || note;
      const names = DEFINITIONS.map(({ name }) => name);
      expect(names.filter((name) => !notApplicable[name] && !isExplained(capabilities[name]))).to.eql([]);
    });
  });
}
