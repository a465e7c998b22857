import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { claudeCode } from '../../src/public/adapters.ts';
import { callsThen, realVendor } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { createWorld, HARN } from '../support/world.js';

const blocksOf = (page, language) =>
  [
    ...readFileSync(join(root, page), 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')),
  ].map(([, code]) => code);

describe('a newcomer', () => {
  it('can run every command of the getting-started page', async () => {
    const { world, server } = await realVendor(claudeCode, undefined, { git: false });
    const { read, write } = claudeCode.redirect;
    const file = world.path('demo/sum.js');
    const mend = callsThen([read(file), write(file, 'export const sum = (a, b) => a + b;\n')], 'Mended.');
    server.script = (request) => (request.holds('Mend the bug') ? mend(request) : { text: 'It subtracts.' });
    symlinkSync(HARN, join(world.bin, 'harn'));

    const { code, stdout, stderr } = await world.run('sh', [
      '-ec',
      // The page says that the audit exits with 1.
      blocksOf('docs/guides/getting-started.md', 'sh')
        .join('')
        .replace(/^harn audit$/m, () => 'harn audit || [ $? = 1 ]'),
    ]);
    expect(code, stdout + stderr).to.equal(0);
    for (const words of [
      'deny Bash(git push *): blocked',
      'git -C . push',
      'It subtracts.',
      'Mended.',
      'succeeded',
    ])
      expect(stdout).to.include(words);
  });

  for (const [command, pages] of [
    ['audit', ['README.md', 'docs/guides/audit.md']],
    ['test', ['docs/guides/test.md']],
  ])
    it(`sees the manual's transcript of harn ${command} in the example project`, async () => {
      needsSandbox();
      const world = createWorld({ vendors: true, git: false });
      await world.run('cp', ['-R', `${join(root, 'examples/guarded-project')}/.`, '.']);
      const { code, stdout } = await world.harn([command]);
      const shown = pages.flatMap((page) => blocksOf(page, 'console')[0].split('\n').slice(1));
      const printed = stdout.split('\n');
      const missing = shown.filter((line) => line.trim() !== '…' && !printed.includes(line));
      expect({ code, missing }, stdout).to.eql({ code: 1, missing: [] });
    });
});
