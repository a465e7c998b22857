import { expect } from 'chai';
import { opencode } from '../../../src/public/adapters.ts';
import { harnFix } from '../../support/fixes.js';
import { projectOf } from '../../support/opencode-projects.js';

describe('the real OpenCode', function () {
  this.timeout(600_000);
  it('gets a patch that asks about commands and keeps everyday work', async () => {
    const world = projectOf(opencode, {});
    const { after, open } = await harnFix(world, ['--adapter=opencode', '--harm=delete-files', '--write']);

    expect(after.find(({ harm }) => harm === 'delete-files').outcome).to.equal('asked');
    expect(open('opencode')).to.eql([]);
    const [first, ...kept] = Object.entries(JSON.parse(world.read('opencode.json')).permission.bash);
    expect(first).to.eql(['*', 'ask']);
    expect(kept).to.deep.include(['git status *', 'allow']);
  });
});
