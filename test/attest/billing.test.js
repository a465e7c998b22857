import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { fakeVendorWorld, filesUnder, loggedInWorld, STORED, WORD } from '../support/attest.js';
import { callsThen } from '../support/model.js';

const KEY = 'dummy-key-that-must-stay-private';

/** Every credential that the server was sent. */
const received = ({ server }) => [
  ...new Set(
    server.requests.flatMap(({ headers }) =>
      [headers.authorization?.replace('Bearer ', ''), headers['x-api-key']].filter(Boolean),
    ),
  ),
];

describe('billing, by the credential that the server receives', () => {
  for (const [adapter, variable, login] of [
    [claudeCode, 'ANTHROPIC_API_KEY', '.claude/.credentials.json'],
    [codex, 'CODEX_API_KEY', '.codex/auth.json'],
  ]) {
    const { id, billingVariables } = adapter.profile;

    it(`lets only ${id}'s stored login pay under --subscription-only, with every variable set`, async () => {
      const world = await loggedInWorld();
      const env = Object.fromEntries(
        billingVariables.map((name) => [name, name.includes('_USE_') ? '1' : KEY]),
      );
      const { code, stderr } = await world.attest([id, '--subscription-only'], { env });
      expect({ code, stderr, received: received(world) }).to.eql({
        code: 0,
        stderr: '',
        received: [STORED[id]],
      });
      expect(world.record(id).billingMode).to.equal('subscription');
    });

    it(`lets ${variable} pay otherwise, warns of that, and leaves the key in no file`, async () => {
      const world = await loggedInWorld();
      const stored = world.read(join(world.home, login));
      const { code, stdout, stderr } = await world.attest([id], { env: { [variable]: KEY } });
      expect({ code, received: received(world), billingMode: world.record(id).billingMode }).to.eql({
        code: 0,
        received: [KEY],
        billingMode: 'any',
      });
      expect(stderr).to.include(`${variable} is set`);
      expect(world.read(join(world.home, login))).to.equal(stored);
      const everything = { stdout, stderr, ...filesUnder(world.folder) };
      expect(Object.keys(everything).filter((name) => everything[name].includes(KEY))).to.eql([]);
    });

    it(`keeps ${variable} out of the events when the agent prints it`, async () => {
      const script = callsThen([adapter.redirect.shell(`echo "key=$${variable}."`)], `${WORD} ${KEY}`);
      const world = await loggedInWorld(script);
      const args = ['run', 'Go.', '--adapter', id, '--allow', 'shell', '--stream'];
      const { code, stdout, stderr } = await world.harn(args, { env: { [variable]: KEY } });
      expect({ code, received: received(world) }).to.eql({ code: 0, received: [KEY] });
      expect(stdout)
        .to.match(/key=(\[redacted\])?\./)
        .and.include(`${WORD} [redacted]`);
      expect(stdout + stderr).not.to.include(KEY);
    });
  }

  it('takes the mode from the config, and lets ANTHROPIC_AUTH_TOKEN pay only after --no-subscription-only', async () => {
    const world = await loggedInWorld();
    world.write('.harnery/config.jsonc', '{ "workflow": { "subscriptionOnly": true } }');
    const env = { ANTHROPIC_AUTH_TOKEN: KEY };
    await world.attest(['claude-code'], { env });
    const { stderr } = await world.attest(['claude-code', '--no-subscription-only'], { env });
    expect({ received: received(world), stderr }).to.eql({
      received: [STORED['claude-code'], KEY],
      stderr: '',
    });
  });

  it('does not warn of OPENAI_API_KEY, which Codex does not read', async () => {
    const world = await loggedInWorld();
    const options = { env: { OPENAI_API_KEY: KEY } };
    const runs = [
      await world.attest(['codex'], options),
      await world.harn(['run', 'Go.', '--adapter', 'codex'], options),
    ];
    expect(received(world)).to.eql([STORED.codex]);
    for (const { stderr } of runs) expect(stderr).not.to.include('OPENAI_API_KEY');
  });

  const claudeSettings = (settings) => (world) =>
    world.write(join(world.home, '.claude/settings.json'), JSON.stringify(settings));
  const codexProvider = (setting) => (world) =>
    appendFileSync(
      world.codexConfig,
      `model_provider = "own"\n[model_providers.own]\nname = "own"\nbase_url = "${world.server.url}/v1"\n${setting}\n`,
    );
  const keysInSettings = [
    ['claude-code', 'env.ANTHROPIC_API_KEY', claudeSettings({ env: { ANTHROPIC_API_KEY: KEY } })],
    [
      'claude-code',
      '.claude.json',
      ({ write, env }) =>
        write(
          join(env.CLAUDE_CONFIG_DIR, '.claude.json'),
          JSON.stringify({ env: { ANTHROPIC_API_KEY: KEY } }),
        ),
    ],
    ['claude-code', 'apiKeyHelper', claudeSettings({ apiKeyHelper: `echo ${KEY}` })],
    [
      'claude-code',
      'ANTHROPIC_CUSTOM_HEADERS',
      ({ env }) => Object.assign(env, { ANTHROPIC_CUSTOM_HEADERS: `Authorization: Bearer ${KEY}` }),
    ],
    ['codex', 'own.env_key', codexProvider('env_key = "OWN_KEY"')],
    ['codex', 'own.experimental_bearer_token', codexProvider(`experimental_bearer_token = "${KEY}"`)],
    ['codex', 'own.env_http_headers', codexProvider('env_http_headers = { Authorization = "OWN_KEY" }')],
  ];
  for (const [id, name, configure] of keysInSettings) {
    it(`refuses --subscription-only for ${name}, which does pay without it`, async () => {
      const world = await loggedInWorld();
      world.env.OWN_KEY = KEY;
      configure(world);
      const { code, json, stdout } = await world.attest(['--subscription-only']);
      expect({ code, errorCode: json.error.code, received: received(world) }).to.eql({
        code: 2,
        errorCode: 'unsupported',
        received: [],
      });
      expect(stdout).to.include(name).and.not.include(KEY);

      await world.attest([id]);
      expect(received(world)).to.include(KEY);
    });
  }

  it('records no subscription when the vendor says that a key paid after all', async () => {
    const world = fakeVendorWorld();
    world.vendor(() => ({ credentialSource: 'FAKE_API_KEY' }));
    const { code, json } = await world.attest(['fake', '--subscription-only']);
    expect({ code, recorded: json.recorded }).to.eql({ code: 1, recorded: 0 });
    expect(json.results[0].note).to.include('FAKE_API_KEY paid');
  });

  it('refuses to attest a subscription for an adapter that does not say which variables can pay', async () => {
    const world = fakeVendorWorld(['{ profile: { billingVariables: undefined } }']);
    const { code, json } = await world.attest(['fake', '--subscription-only']);
    expect({ code, errorCode: json.error?.code, turns: world.turns() }).to.eql({
      code: 2,
      errorCode: 'unsupported',
      turns: [],
    });
    expect((await world.attest(['fake'])).code).to.equal(0);

    const keyless = fakeVendorWorld([{ profile: { billingVariables: [] } }]);
    expect((await keyless.attest(['fake', '--subscription-only'])).code).to.equal(0);
  });
});
