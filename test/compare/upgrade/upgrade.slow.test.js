import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { findPin, movePin } from '../../../src/compare/upgrade/pin-file.ts';
import { runRecipe } from '../../support/recipes.js';
import { NO_SESSION, standInReleases } from '../../support/stand-in-releases.js';
import { createWorld } from '../../support/world.js';

const CONFIG = '.harnery/config.jsonc';
const configWith = (version) =>
  `// Was 1.0.0 once.\r\n{ "adapters": { "acme": { "release": /* é */ "${version}", }, "other": { "release": "1.0.0" } } }`;

describe('harn adapter upgrade', () => {
  it('moves the pin only when nothing broke, and gives the example workflow the text of its pull request', async () => {
    const { world, registry, publish } = await standInReleases();
    publish('1.0.0');
    publish('1.2.0', NO_SESSION);
    publish('1.1.0');
    const upgrade = async (...more) => {
      const { code, json } = await world.harn(['adapter', 'upgrade', 'acme', '--json', ...more]);
      return { code, ...json, config: json.error ? undefined : world.read(CONFIG) };
    };
    expect((await upgrade()).error.message).to.include('No release of acme is pinned');

    world.write(CONFIG, configWith('1.2.0'));
    expect(await upgrade()).to.include({ code: 0, outcome: 'up_to_date', config: configWith('1.2.0') });
    expect(registry.downloads).to.eql([]);

    world.write(CONFIG, configWith('1.0.0'));
    const held = await upgrade('1.2.0');
    expect(held).to.include({ code: 1, outcome: 'held', config: configWith('1.0.0') });
    expect(held.diff.broken[0].summary).to.include('sessionId');
    expect(await upgrade('--dry-run')).to.include({
      code: 0,
      outcome: 'would_move',
      to: '1.1.0',
      config: configWith('1.0.0'),
    });

    expect(await runRecipe(world, 'upgrade.yml', 'check')).to.include({ code: 0 });
    expect(world.read(CONFIG)).to.equal(configWith('1.1.0'));
    expect(world.read(join(world.folder, 'upgrade.md'))).to.match(
      /^Moved the pin of acme from 1\.0\.0 to 1\.1\.0 in \.harnery\/config\.jsonc\. The project has no tests for it\.\n\n## acme/,
    );
  });

  it("is held by a project's test that stops passing, which a bisect then finds too", async () => {
    const { world, publish } = await standInReleases();
    const withRules = ['content: prompt }', "content: prompt + ' Be brief.' }"];
    const withTools = [
      '{ model, messages }',
      "{ model, messages, tools: [{ name: 'shell', input_schema: {} }] }",
    ];
    publish('1.0.0', withTools, withRules);
    publish('1.1.0', withTools);
    world.write(CONFIG, configWith('1.0.0'));
    world.write('rules.harn.yaml', 'adapters: [acme]\ntests:\n  - sees: Be brief.\n');

    const { code, json } = await world.harn(['adapter', 'upgrade', 'acme', '--json']);
    expect({ code, outcome: json.outcome, ...json.diff?.tests }).to.include({
      code: 1,
      outcome: 'held',
      passedBefore: 1,
      passedAfter: 0,
    });
    expect(world.read(CONFIG)).to.equal(configWith('1.0.0'));

    const ends = ['--good', '1.0.0', '--bad', '1.1.0', '--no-diff', '--json'];
    const found = await world.harn(['adapter', 'bisect', 'acme', '--test', 'rules.harn.yaml', ...ends]);
    expect(found.json).to.include({ outcome: 'found', firstBad: '1.1.0' });
  });

  for (const encoding of ['utf8', 'utf16le']) {
    it(`edits the file whose pin wins, keeps its ${encoding} byte order mark, and leaves a pin that was edited meanwhile`, async () => {
      const world = createWorld();
      const saved = (version) => Buffer.from(`\ufeff${configWith(version)}`, encoding);
      const files = [world.write('user.jsonc', configWith('0.9.0')), world.write(CONFIG, saved('1.0.0'))];
      const pin = await findPin({ files }, 'acme');
      await movePin(pin, '1.10.0');
      expect(await movePin(pin, '2.0.0').catch(({ message }) => message)).to.include(
        'no longer pins acme to 1.0.0',
      );
      expect(readFileSync(files[1])).to.eql(saved('1.10.0'));
    });
  }
});
