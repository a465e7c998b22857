import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pinOf } from '../../scripts/lib/project.js';
import { cline, gemini, kilo, kimi, opencode } from '../../src/public/adapters.ts';
import { inspectHost } from '../../src/turn/host.ts';
import { DEFAULT_IDS, OPTIONAL_ADAPTERS, OPTIONAL_IDS } from '../support/built-in.js';
import { createWorld } from '../support/world.js';

describe('the optional adapters', () => {
  it('stay out of the registry until they are enabled or named', async () => {
    const world = createWorld();
    const ids = async (...flags) =>
      (await world.harn(['adapter', 'list', '--json', ...flags])).json.adapters.map(({ id }) => id);
    expect(await ids()).to.deep.equal(DEFAULT_IDS);
    expect(await ids('--all')).to.include.members(OPTIONAL_IDS);
    world.write('.harnery/config.jsonc', '{"adapters": {"gemini": {"enabled": true}}}');
    expect(await ids()).to.deep.equal([...DEFAULT_IDS, 'gemini'].sort());
  });

  it('pass the bench on their recordings, whose versions are the pinned ones', async () => {
    const { code, json } = await createWorld().harn(['adapter', 'bench', ...OPTIONAL_IDS, '--json']);
    expect(code).to.equal(0);
    const answers = json.results.filter(({ dimension }) => dimension === 'finalResult');
    expect(answers.map(({ verdict }) => verdict)).to.deep.equal(OPTIONAL_IDS.map(() => 'supported'));
    for (const { profile, fixture, npmPackage } of OPTIONAL_ADAPTERS) {
      const pinned = pinOf(npmPackage.name).version;
      expect({ version: profile.verified.version, vendorVersion: fixture.vendorVersion }).to.deep.equal({
        version: pinned,
        vendorVersion: pinned,
      });
    }
  });

  it('ask for a version in a scratch folder, and remove it', async () => {
    const world = createWorld();
    world.program('gemini', '#!/bin/sh\ntouch "$GEMINI_CLI_HOME/litter" && echo 0.72.0\n');
    const { json } = await world.harn(['adapter', 'bench', 'gemini', '--json']);
    expect(json.results.find(({ dimension }) => dimension === 'contract').verdict).to.equal('supported');
    expect([...readdirSync(world.env.TMPDIR), ...readdirSync(world.home)]).to.deep.equal(['.gitconfig']);
  });

  for (const [adapter, file, content, source] of [
    [gemini, '.gemini/settings.json', '{"security":{"auth":{"selectedType":"vertex-ai"}}}', 'selectedType'],
    [gemini, '.env', 'GEMINI_API_KEY=dummy', 'GEMINI_API_KEY'],
    [
      opencode,
      '.config/opencode/opencode.jsonc',
      '{"provider":{"a":{"options":{"apiKey":"dummy"}}}}',
      'apiKey',
    ],
    [opencode, '.local/share/opencode/auth.json', '{"a":{"type":"api","key":"dummy"}}', 'key for a'],
    [kilo, '.config/kilo/kilo.json', '{"provider":{"a":{"options":{"apiKey":"dummy"}}}}', 'apiKey'],
    [kimi, '.kimi-code/config.toml', 'providers.a.api_key = "dummy"', 'providers.a.api_key'],
    [
      cline,
      '.cline/data/settings/providers.json',
      '{"providers":{"cline":{"settings":{"apiKey":"dummy"}}}}',
      'key for cline',
    ],
  ]) {
    it(`find a key that would pay in ${file}, and never show it`, () => {
      const world = createWorld({ git: false });
      const found = () => inspectHost(adapter, world.cwd, world.env).keyInSettings;
      expect(found()).to.equal(undefined);
      world.write(join(world.home, file), content);
      expect(found()).to.include(source).and.not.include('dummy');
    });
  }
});
