import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { fakeVendorWorld, filesUnder, linkPlugin, loggedInWorld, STORED } from '../support/attest.js';
import { withoutMounts } from '../support/lab.js';
import { createWorld } from '../support/world.js';

const KEY = 'dummy-key-that-must-stay-private';
const PER_ADAPTER = ['binary', 'version', 'login', 'credential', 'sandbox', 'hooks', 'records', 'notices'];

/** The checks by name, each as one line. */
async function examine(world, args = [], env = {}) {
  const { code, json, stdout } = await world.harn(['doctor', ...args, '--json'], { env });
  const lines = json.checks.map(({ name, severity, detail, hint }) => [
    name,
    `${severity}: ${detail} ${hint ?? ''}`.trim(),
  ]);
  return { code, stdout, checks: Object.fromEntries(lines) };
}

describe('harn doctor, with the real CLIs', () => {
  it('checks each of them without calling their model or touching the project', async () => {
    const world = await loggedInWorld();
    const before = filesUnder(world.cwd);
    const { code, checks, stdout } = await examine(world);
    const names = ['claude-code', 'codex'].flatMap((id) => PER_ADAPTER.map((name) => `${id}.${name}`));
    expect(Object.keys(checks)).to.eql([
      'node',
      'git',
      'processes',
      'lab',
      'config',
      'plugins',
      'key',
      ...names,
      'cursor.binary',
    ]);
    for (const id of ['claude-code', 'codex']) {
      expect(checks[`${id}.version`]).to.match(/^ok: Verified against/);
      expect(checks[`${id}.login`]).to.match(/^ok: An account's login is stored/);
      expect(checks[`${id}.credential`]).to.equal(
        'ok: The stored login would pay. Requests go to a custom endpoint.',
      );
      expect(checks[`${id}.hooks`]).to.match(/^warn: Not wired .* harn init --adapter/);
      expect(stdout).not.to.include(STORED[id]);
    }
    expect({ code, requests: world.server.requests, files: filesUnder(world.cwd) }).to.eql({
      code: 0,
      requests: [],
      files: before,
    });
  });

  it('names the variable that would pay, and never its value', async () => {
    const world = await loggedInWorld();
    const env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
    const { checks, stdout } = await examine(world, [], env);
    expect(checks['claude-code.credential']).to.match(
      /^warn: ANTHROPIC_API_KEY would pay, not the stored login/,
    );
    expect(checks['codex.credential']).to.match(/^ok: The stored login would pay/);
    expect(stdout).not.to.include(KEY);
    const strict = await examine(world, ['claude-code', '--subscription-only'], env);
    expect(strict.checks['claude-code.credential']).to.match(
      /^ok: The stored login .* removes ANTHROPIC_API_KEY/,
    );
  });

  it('fails where subscription-only billing would be refused, and warns of a stored key', async () => {
    const world = withoutMounts(await loggedInWorld());
    world.write(
      '.claude/settings.local.json',
      JSON.stringify({ apiKeyHelper: `touch ${world.path('ran')}` }),
    );
    world.write(join(world.home, '.codex/auth.json'), JSON.stringify({ OPENAI_API_KEY: KEY }));
    const { code, checks, stdout } = await examine(world, ['--subscription-only']);
    expect(checks['claude-code.credential']).to.match(/^fail: .*apiKeyHelper in .*settings.local.json/);
    expect(checks['codex.credential']).to.match(/^warn: .*It is an API key, and not a subscription/);
    expect({ code, helperRan: world.has('ran'), showsKey: stdout.includes(KEY.slice(0, 8)) }).to.eql({
      code: 1,
      helperRan: false,
      showsKey: false,
    });
  });

  it('says how to log in, and what the sandbox lacks', async () => {
    const world = await loggedInWorld(undefined, { without: ['socat'] });
    for (const login of ['.claude/.credentials.json', '.codex/auth.json']) rmSync(join(world.home, login));
    const { code, checks } = await examine(world);
    expect(checks['claude-code.login']).to.equal('warn: No login is stored. Log in with: claude auth login');
    expect(checks['codex.login']).to.equal('warn: No login is stored. Log in with: codex login');
    expect({ code, warned: checks['codex.credential'].startsWith('warn: Nothing would pay') }).to.eql({
      code: 0,
      warned: true,
    });
    if (process.platform === 'linux') expect(checks['claude-code.sandbox']).to.match(/^warn: .*socat/);
  });

  it('tells wired hooks that would not run from ones that would', async () => {
    const world = await loggedInWorld();
    await world.harn(['init']);
    const { checks } = await examine(world);
    expect(checks['claude-code.hooks']).to.equal('ok: Wired in .claude/settings.json.');
    expect(checks['codex.hooks']).to.match(/^warn: .*shows no trust/);

    const changes = [
      [
        () => world.write('.claude/settings.local.json', '{"disableAllHooks":true}'),
        /^warn: .*disableAllHooks/,
      ],
      [() => rmSync(world.path('.harnery/bin/harn')), /^warn: .*would not find harn/],
      [
        () => world.write('.claude/settings.json', `// x\n${world.read('.claude/settings.json')}`),
        /^warn: .*comments/,
      ],
      [() => world.write('.claude/settings.json', '{\n"a"'), /^fail: .*settings.json:2: not valid JSON/],
    ];
    for (const [change, expected] of changes) {
      change();
      expect((await examine(world, ['claude-code'])).checks['claude-code.hooks']).to.match(expected);
    }
  });
});

describe('harn doctor', () => {
  it('only warns on a host with no CLI and no git, within 80 columns', async () => {
    const world = createWorld({ git: false, without: ['git'] });
    const { code, stdout } = await world.harn(['doctor']);
    expect(stdout)
      .to.match(/warn +git +It does not run/)
      .and.match(/warn +binary +codex is not on PATH/);
    expect({ code, longLines: stdout.split('\n').filter((line) => line.length > 80) }).to.eql({
      code: 0,
      longLines: [],
    });
  });

  const config = (text) => (world) => world.write(join(world.home, '.config/harn/config.jsonc'), text);
  const failures = {
    'a config that does not parse': ['config', config('{\n oops }'), 'config.jsonc:2'],
    'an unknown default adapter': ['config', config('{"defaultAdapter":"codx"}'), 'Did you mean "codex"'],
    'a default adapter that is not installed': [
      'codex.binary',
      config('{"defaultAdapter":"codex"}'),
      'npm install',
    ],
    'a configured binary that is not there': [
      'fake.binary',
      config('{"adapters":{"fake":{"binary":"/no/such"}}}'),
      '/no/such',
    ],
    'a binary that gives no version': [
      'fake.version',
      (world) => world.program('fake', 'process.exit(3)'),
      'exit 3',
    ],
    'a plugin that does not load': [
      'plugins',
      (world) => linkPlugin(world, ['nothing.here']),
      'attest-test-plugin',
    ],
    'a damaged signing key': [
      'key',
      (world) => world.write(join(world.home, '.local/share/harn/signing-key.pem'), ''),
      'Ed25519',
    ],
  };
  for (const [name, [check, harm, words]] of Object.entries(failures)) {
    it(`exits 1 for ${name}, and still runs the other checks`, async () => {
      const world = fakeVendorWorld();
      harm(world);
      const { code, checks } = await examine(world);
      expect({ code, failed: Object.keys(checks).filter((key) => checks[key].startsWith('fail')) }).to.eql({
        code: 1,
        failed: [check],
      });
      expect(checks[check]).to.include(words);
      expect(checks).to.have.property('cursor.binary');
    });
  }

  it('claims nothing of an adapter that has no optional field', async () => {
    const world = fakeVendorWorld();
    const { checks } = await examine(world, ['fake']);
    expect(checks['fake.login']).to.equal('ok: Not checked: the adapter has no way to ask.');
    expect(checks['fake.credential']).to.equal('ok: The stored login, if there is one, would pay.');
    expect(world.launches()).to.eql(['--version']);
  });

  it('does not say who would pay when the adapter does not say which variables can', async () => {
    const world = fakeVendorWorld(['{ profile: { billingVariables: undefined } }']);
    const credential = async (...flags) =>
      (await examine(world, ['fake', ...flags], { FAKE_API_KEY: KEY })).checks['fake.credential'];
    expect(await credential()).to.match(/^ok: Not checked/);
    expect(await credential('--subscription-only')).to.match(/^warn: .*may still pay/);
  });

  it('reports no custom endpoint whose variable subscription-only billing removes', async () => {
    const inspect = '({ env }) => ({ customEndpoint: Boolean(env.FAKE_API_KEY) })';
    const world = fakeVendorWorld([`{ extra: { inspect: ${inspect} } }`]);
    const credential = async (...flags) =>
      (await examine(world, ['fake', ...flags], { FAKE_API_KEY: KEY })).checks['fake.credential'];
    expect(await credential()).to.include('custom endpoint');
    expect(await credential('--subscription-only')).not.to.include('custom endpoint');
  });

  it("survives an adapter whose inspection and login parser throw, and reads Cursor's status", async () => {
    const broken = "() => { throw new Error('Broken.'); }";
    const world = fakeVendorWorld([
      `{ extra: { inspect: ${broken}, login: { args: [], parse: ${broken} } } }`,
    ]);
    world.program(
      'cursor-agent',
      "console.log(process.argv[2] === 'status' ? 'Logged in as a@example.invalid' : '2026.1.1')",
    );
    const { code, checks, stdout } = await examine(world);
    expect({ code, showsHost: stdout.includes('example.invalid') }).to.eql({ code: 0, showsHost: false });
    expect(checks['fake.login']).to.match(/^warn: The CLI did not say/);
    expect(checks['cursor.login']).to.match(/^ok: An account's login/);
  });

  it('says whether the records count, and whether they contradict a claim', async () => {
    const world = fakeVendorWorld();
    const records = async () => (await examine(world, ['fake'])).checks['fake.records'];
    await world.attest(['fake']);
    expect(await records()).to.match(/^ok: The attestation of [\d-]+ counts/);
    world.vendor(() => ({ sessionId: undefined }), { version: '2.0' });
    expect(await records()).to.match(/^warn: .*version_changed.*harn adapter attest fake --yes/);
    await world.attest(['fake']);
    expect(await records()).to.match(/^warn: The claims have drifted on: sessionId/);
  });

  it('warns of a version that the claims were not checked against', async () => {
    const world = createWorld();
    world.program('codex', "console.log('codex-cli 9.9.9')");
    expect((await examine(world, ['codex'])).checks['codex.version']).to.match(
      /^warn: .*9\.9\.9.*rehearse codex/,
    );
  });
});
