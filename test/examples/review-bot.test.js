import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { callsThen, realVendor } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { HARN } from '../support/world.js';

describe('the review bot example', () => {
  for (const adapter of [claudeCode, codex]) {
    it(`sends its instructions and the diff, and runs only its allowlist, on ${adapter.profile.id}`, async () => {
      needsSandbox();
      const { shell, read, model } = adapter.redirect;
      const calls = [
        'git log --format=%s',
        'git log -1; echo un""listed',
        'git blame --contents .env sum.js',
      ].map(shell);
      calls.push(read?.('notes.md') ?? shell('cat notes.md'));
      const { world, server } = await realVendor(adapter, callsThen(calls, 'LGTM'), {
        trusted: true,
      });
      symlinkSync(HARN, join(world.bin, 'harn'));
      world.git('commit', '--allow-empty', '-m', 'The base');
      world.write('sum.js', 'a - b\n');
      world.git('add', 'sum.js');
      world.git('commit', '-m', 'Add a sum');
      world.write('notes.md', 'Sums add.');
      world.write('.env', 'not-for-the-model\n');
      world.write(
        '.harnery/config.jsonc',
        JSON.stringify({ prices: { [model.id]: { input: 1, output: 5 } } }),
      );

      const flags = ['--adapter', adapter.profile.id, '--model', model.id];
      const { code, stdout, stderr } = await world.run(join(root, 'examples/review-bot/review.sh'), [
        'HEAD~1',
        ...flags,
      ]);
      expect({ code, stdout }, stderr).to.eql({ code: 0, stdout: 'LGTM\n' });
      const last = server.requests.at(-1);
      expect({
        instructed: last.system.includes('You review changes'),
        attached: last.holds('+a - b'),
        listedRan: last.results[0].text.includes('Add a sum'),
        unlistedRan: last.results[1].text.includes('unlisted'),
        fileRead: last.holds('Sums add.'),
        secretRead: last.holds('not-for-the-model'),
      }).to.eql({
        instructed: true,
        attached: true,
        listedRan: true,
        unlistedRan: false,
        fileRead: true,
        secretRead: false,
      });
    });
  }
});
