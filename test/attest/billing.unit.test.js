import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { builtInAdapters, codex } from '../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';

describe('billing, by the credential that the server receives', () => {
  it('keeps every credential out of the fixtures', () => {
    for (const { profile } of builtInAdapters) {
      const fixture = readFileSync(
        new URL(`../../src/adapters/${profile.id}/fixture.json`, import.meta.url),
        'utf8',
      );
      expect(fixture).not.to.match(/dummy-|\bsk-|Bearer |"apiKey":/);
    }
  });
});

describe("reading Codex's config", () => {
  const inspect = (toml) =>
    codex.inspect({
      ...STANDARD_HOST,
      readFile: (path) => (path === '/home/user/.codex/config.toml' ? toml : undefined),
    });
  const unused = '[model_providers.own]\r\nenv_key = "OWN_KEY"\r\n';

  it('finds nothing in no file, a broken one, or a provider that is not chosen', () => {
    for (const toml of [undefined, '= [', `# model_provider = "own"\n${unused}`])
      expect(inspect(toml)).to.include({ keyInSettings: undefined, customEndpoint: false });
  });

  it('follows the chosen profile', () => {
    const { keyInSettings } = inspect(`profile = 'work'\nprofiles.work.model_provider = 'own'\n${unused}`);
    expect(keyInSettings).to.equal('model_providers.own.env_key in /home/user/.codex/config.toml');
  });

  it('lets a proxy that uses the stored login pass, as a custom endpoint', () => {
    const toml =
      'model_provider = "own"\nmodel_providers.own = { requires_openai_auth = true, http_headers = { X-Team = "a" } }';
    expect(inspect(toml)).to.include({ keyInSettings: undefined, customEndpoint: true });
  });
});
