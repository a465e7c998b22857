import { expect } from 'chai';
import { runRecipe } from '../../support/recipes.js';
import { standInReleases } from '../../support/stand-in-releases.js';

describe('harn adapter history', () => {
  it('is split and merged by the example workflow', async () => {
    const { world, publish } = await standInReleases();
    for (const version of ['1.0.0', '1.1.0']) publish(version);
    for (const PART of ['1', '2'])
      expect(
        await runRecipe(world, 'history.yml', 'rehearse', { PART, PARTS: '2', UNTIL: 'latest' }),
      ).to.include({ code: 0 });
    expect(await runRecipe(world, 'history.yml', 'merge')).to.include({ code: 0 });
    expect(world.read('summary.md')).to.include('## acme: 2 releases, 1.0.0 to 1.1.0\n\nNo loss was seen.');
    expect(world.read('history.html')).to.include('title="sessionId in 1.1.0: supported."');
  });
});
