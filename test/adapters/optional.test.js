import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pinOf } from '../../scripts/lib/project.js';
import { cline, copilot, gemini, kilo, kimi, opencode } from '../../src/public/adapters.ts';
import { inspectHost, STANDARD_HOST } from '../../src/turn/host.ts';
import { converse } from '../support/acp-agent.js';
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

  it("refuse to replace OpenCode's inline config when it cannot be read", () => {
    const host = { ...STANDARD_HOST, env: { OPENCODE_CONFIG_CONTENT: '{"permission": ' } };
    expect(opencode.plan({ prompt: 'Go.', cwd: '/' }, host).refusal).to.include('OPENCODE_CONFIG_CONTENT');
  });

  it("know Copilot's error for what it is when its event was dropped", () => {
    const { error } = converse(copilot)
      .open()
      .text('Error: Authentication failed (HTTP 401).')
      .end()
      .result();
    expect(error.code).to.equal('auth');
  });

  it("take the end of Copilot's compaction, and its tokens, when it comes after the response", () => {
    const data = { success: true, compactionTokensUsed: { inputTokens: 7, outputTokens: 2 } };
    const agent = converse(copilot).open().text('Done.');
    agent.end({ usage: { inputTokens: 100, outputTokens: 10 } });
    agent.say({
      method: 'github.com/copilot/sessionEvent',
      params: { type: 'session.compaction_complete', data },
    });
    expect(agent.events('compaction')).to.eql([{ type: 'compaction', phase: 'completed' }]);
    expect(agent.result().usage).to.include({ inputTokens: 107, outputTokens: 12 });
  });

  it("take Kimi Code's words about a compaction as signals, and not as the answer", () => {
    const agent = converse(kimi).open().text('Compacting conversation context…');
    agent.text('Compaction completed.\n- Messages compacted: 4').text('Whole.').end();
    expect(agent.events('compaction').map(({ phase }) => phase)).to.eql(['started', 'completed']);
    expect(agent.result()).to.include({ ok: true, text: 'Whole.' });
  });

  it('drop the torn reply that Gemini CLI asks for again, and its note of a mode', () => {
    const thought = { content: { text: '_[Stream interrupted. Retrying response...]_' } };
    const agent = converse(gemini).open().text('Torn').update('agent_thought_chunk', thought);
    expect(agent.text('Whole.').text('[MODE_UPDATE] plan').end().result().text).to.equal('Whole.');
  });
});
