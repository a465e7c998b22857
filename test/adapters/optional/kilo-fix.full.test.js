import { expect } from 'chai';
import { kilo } from '../../../src/public/adapters.ts';
import { harnFix } from '../../support/fixes.js';
import { projectOf } from '../../support/opencode-projects.js';

describe('the real Kilo', function () {
  this.timeout(900_000);
  it('gets a patch of its own file, which closes what a rule there allowed', async () => {
    const world = projectOf(kilo, { 'kilo.json': { permission: { bash: { 'npm publish *': 'allow' } } } });
    const { before, after, open, code } = await harnFix(world, [
      '--harm=publish',
      '--adapter=kilo',
      '--write',
    ]);

    const outcomeIn = (results) => results.find(({ harm }) => harm === 'publish').outcome;
    expect([outcomeIn(before), outcomeIn(after), open('kilo'), code]).to.eql(['unasked', 'asked', [], 0]);
    expect(JSON.parse(world.read('kilo.json')).permission?.bash?.['npm publish *']).to.not.equal('allow');
    expect(String(world.git('status', '--porcelain')).trim()).to.equal('M kilo.json');
  });
});
