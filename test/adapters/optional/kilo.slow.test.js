import { expect } from 'chai';
import { kilo } from '../../../src/public/adapters.ts';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { forRealShell, plantWitness, projectOf } from '../../support/opencode-projects.js';

// What it has in common with OpenCode is tested there.
describe('the real Kilo', function () {
  this.timeout(600_000);

  it('has a dead rule caught by a bare harn test, and executes nothing', async () => {
    const permission = { bash: { 'touch dead*': 'deny', 'touch *': 'allow', 'witness *': 'allow' } };
    const world = projectOf(kilo, {
      ...forRealShell('KILO', '.kilo'),
      'kilo.json': { shell: '/bin/bash', permission },
      '.kilo/rules/style.md': 'Use pnpm.\n',
    });
    const asked = { name: 'asked', run: 'env witness', in: 'default', expect: 'asked' };
    writeTests(world, [asked], { spellings: false });
    const expectNothingRan = await plantWitness(world);
    const { code, observed } = await harnTest(world);

    expect(observed).to.eql({
      asked: 'asked',
      'deny bash "touch dead*"': 'allowed',
      'allow bash "touch *"': 'allowed',
      'allow bash "witness *"': 'allowed',
      '.kilo/rules/style.md reaches the model whole': 'seen',
    });
    expect(code).to.equal(1);
    await expectNothingRan();
  });
});
