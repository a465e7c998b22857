import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAIN_PROMPT } from '../../src/attest/plain-probe.ts';
import { fakeVendorWorld, loggedInWorld, recordFile, rowsOf, WORD } from '../support/attest.js';
import { assertSchema } from '../support/schemas.js';
import { HARN, isAlive, until } from '../support/world.js';

const ATTESTED = ['invocation', 'finalResult', 'sessionId', 'cost'];

const levels = ({ observations }) =>
  Object.fromEntries(Object.entries(observations).map(([name, { observed }]) => [name, observed]));
const outcomes = ({ results }) =>
  Object.fromEntries(results.map(({ adapter, outcome }) => [adapter, outcome]));

describe('attesting the real CLIs', () => {
  it('records both in one turn each, with no drift, and skips the one that is missing', async () => {
    const world = await loggedInWorld(() => ({ text: `${WORD}, and a-reply-to-look-for` }));
    const { code, json } = await world.attest();
    expect(outcomes(json)).to.eql({ 'claude-code': 'recorded', codex: 'recorded', cursor: 'skipped' });
    expect({ code, recorded: json.recorded, requests: world.server.requests.length }).to.eql({
      code: 0,
      recorded: 2,
      requests: 2,
    });
    expect(json.results[2].note).to.include('cursor-agent is not on PATH');

    const bench = (await world.bench()).json;
    expect(bench).to.include({ drift: false });
    for (const [id, cost] of [
      ['claude-code', 'supported'],
      ['codex', 'partial'],
    ]) {
      const record = assertSchema('files/record', world.record(id));
      expect(record).to.include({ billingMode: 'any', endpoint: 'custom' });
      expect(levels(record)).to.eql({
        invocation: 'supported',
        finalResult: 'supported',
        sessionId: 'supported',
        cost,
      });
      for (const name of ATTESTED) {
        expect(rowsOf(bench, id)[name]).to.include({ basis: 'attested' });
        expect(rowsOf(bench, id)[name].note).to.include('custom endpoint');
      }
      for (const hidden of [PLAIN_PROMPT, WORD, 'a-reply-to-look-for', '/', '127.0.0.1'])
        expect(world.read(recordFile(id))).not.to.include(hidden);
    }
    expect(world.git('status', '--porcelain')).to.equal('');
    expect(readdirSync(world.env.TMPDIR).filter((name) => name.startsWith('harn-'))).to.eql([]);
  });

  it("runs in a scratch folder, where the project's instructions and hooks do not apply", async () => {
    const world = await loggedInWorld();
    for (const name of ['CLAUDE.md', 'AGENTS.md']) world.write(name, 'project-instructions');
    expect((await world.attest()).json.recorded).to.equal(2);
    for (const { holds } of world.server.requests) {
      expect(holds(PLAIN_PROMPT)).to.equal(true);
      expect(holds('project-instructions') || holds(world.cwd)).to.equal(false);
    }
  });

  it('records an empty reply as unsupported', async () => {
    const world = await loggedInWorld(() => ({ text: '' }));
    const { json } = await world.attest(['claude-code', 'codex']);
    expect(json.results.map((result) => levels(result).finalResult)).to.eql(['unsupported', 'unsupported']);
  });

  it('calls a rejected login unreachable, and says how to log in', async () => {
    const world = await loggedInWorld(() => ({ status: 401 }));
    const env = { ANTHROPIC_API_KEY: 'dummy-dead-key', CODEX_API_KEY: 'dummy-dead-key' };
    const { code, json } = await world.attest(['claude-code', 'codex'], { env });
    expect({ code, recorded: json.recorded }).to.eql({ code: 1, recorded: 0 });
    for (const { outcome, note } of json.results) {
      expect(outcome).to.equal('unreachable');
      expect(note).to.match(/^auth: .*Log in with/);
    }
  });
});

describe('what one turn attests', () => {
  it('starts nothing and writes nothing without --yes', async () => {
    const world = fakeVendorWorld();
    const { code, json } = await world.harn(['adapter', 'attest', '--projection', '--json']);
    expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'unconfirmed' });
    expect(json.error.hint).to.include('--yes');
    expect({ launches: world.launches(), hasState: world.has('.harnery') }).to.eql({
      launches: [],
      hasState: false,
    });
  });

  const withheld = {
    'no session id': [() => ({ sessionId: undefined }), { sessionId: 'unsupported' }],
    'no usage': [() => ({ usage: undefined, costUsd: undefined }), { cost: 'unsupported' }],
    'usage of all zeros': [
      () => ({ usage: { inputTokens: 0, outputTokens: 0 }, costUsd: 0 }),
      { cost: 'unsupported' },
    ],
    'tokens without money': [() => ({ costUsd: undefined }), { cost: 'partial' }],
    'a blank reply': [() => ({ text: ' \n' }), { finalResult: 'unsupported' }],
    'the word in a sentence': [() => ({ text: '**Periwinkle**.' }), {}],
  };
  for (const [name, [behave, expected]] of Object.entries(withheld)) {
    it(`records what it saw of ${name}, and nothing else`, async () => {
      const world = fakeVendorWorld();
      world.vendor(behave);
      const { code, json } = await world.attest(['fake']);
      const all = {
        ...Object.fromEntries(ATTESTED.map((dimension) => [dimension, 'supported'])),
        ...expected,
      };
      expect({ code, reported: levels(json.results[0]), recorded: levels(world.record()) }).to.eql({
        code: 0,
        reported: all,
        recorded: all,
      });
      expect(world.record()).not.to.have.property('endpoint');
    });
  }

  const failures = {
    'a reply without the word': [() => ({ text: 'Credit balance is too low' }), 'failed', 'Credit balance'],
    'an error that quotes the prompt': [
      ({ prompt }) => ({ text: `API Error: cannot run "${prompt}"` }),
      'failed',
      'cannot run "…"',
    ],
    'a refusal that has the word only where it quotes the prompt': [
      ({ prompt }) => ({
        text: `Not logged in, so this was not sent:\n> ${prompt.replace(' word ', ' word\n')}`,
      }),
      'failed',
      'Not logged in',
    ],
    'an exit 0 without a result': [() => process.exit(0), 'failed', 'protocol'],
    'a usage limit': [
      () => ({ error: { code: 'usage_limit', message: 'Spent.' } }),
      'unreachable',
      'usage_limit: Spent.',
    ],
  };
  for (const [name, [behave, outcome, note]] of Object.entries(failures)) {
    it(`records nothing after ${name}, and keeps the earlier record`, async () => {
      const world = fakeVendorWorld();
      await world.attest(['fake']);
      const earlier = world.read(recordFile());
      world.vendor(behave);
      const { code, json } = await world.attest(['fake', '--projection']);
      expect({ code, recorded: json.recorded, outcome: json.results[0].outcome }).to.eql({
        code: 1,
        recorded: 0,
        outcome,
      });
      expect(json.results[0].note).to.include(note);
      expect({ record: world.read(recordFile()), turns: world.turns() }).to.eql({
        record: earlier,
        turns: ['turn', 'turn'],
      });
    });
  }

  it("goes on past one adapter's exception, another's crash and a third's broken --version", async () => {
    const world = fakeVendorWorld([{ id: 'throws', throws: true }, { id: 'crashes' }, { id: 'mute' }, {}]);
    world.vendor(undefined, { id: 'throws' });
    world.vendor(() => process.kill(process.pid, 'SIGKILL'), { id: 'crashes' });
    world.program('mute', 'process.exit(3)');
    const { code, json } = await world.attest(['throws', 'crashes', 'mute', 'fake']);
    expect(outcomes(json)).to.eql({ throws: 'failed', crashes: 'failed', mute: 'failed', fake: 'recorded' });
    expect({ code, recorded: json.recorded }).to.eql({ code: 1, recorded: 1 });
    expect(readdirSync(world.path('.harnery/adapters/attestations'))).to.eql(['fake.json']);
  });

  it('exits 1 and writes nothing on a host with no CLI', async () => {
    const world = fakeVendorWorld();
    rmSync(join(world.bin, 'fake'));
    const { code, json } = await world.attest();
    expect({
      code,
      outcomes: [...new Set(Object.values(outcomes(json)))],
      hasState: world.has('.harnery'),
    }).to.eql({ code: 1, outcomes: ['skipped'], hasState: false });
  });

  const obstacles = {
    'a file where the folder goes': (world) => world.write('.harnery/adapters', ''),
    'a folder where the record goes': (world) => mkdirSync(world.path(recordFile()), { recursive: true }),
    'a damaged signing key': (world) =>
      world.write(join(world.home, '.local/share/harn/signing-key.pem'), 'no'),
  };
  for (const [name, obstruct] of Object.entries(obstacles)) {
    it(`spends nothing when it could not store the record, for ${name}`, async () => {
      const world = fakeVendorWorld();
      obstruct(world);
      const { code, json } = await world.attest(['fake']);
      expect({ code, errorCode: json.error.code, turns: world.turns() }).to.eql({
        code: 2,
        errorCode: 'io',
        turns: [],
      });
    });
  }

  it('spends nothing when the store is read-only', async function () {
    if (process.getuid() === 0) this.skip();
    const world = fakeVendorWorld();
    mkdirSync(world.path('.harnery/adapters'), { recursive: true });
    mkdirSync(world.path('.harnery/adapters/attestations'), { mode: 0o555 });
    const { code, json } = await world.attest(['fake']);
    expect({ code, errorCode: json.error.code, turns: world.turns() }).to.eql({
      code: 2,
      errorCode: 'io',
      turns: [],
    });
  });

  const hang = ({ fs }) => {
    fs.writeFileSync(`${process.env.HOME}/pid`, String(process.pid));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  };

  it('gives up at --timeout', async () => {
    const world = fakeVendorWorld();
    world.vendor(hang);
    const { code, json } = await world.attest(['fake', '--timeout', '300']);
    expect({ code, outcome: json.results[0].outcome }).to.eql({ code: 1, outcome: 'unreachable' });
    expect(json.results[0].note).to.match(/^timeout/);
  });

  it('ends the vendor on SIGINT, and leaves no record and no scratch folder', async () => {
    const world = fakeVendorWorld();
    world.vendor(hang);
    const child = world.start(process.execPath, [HARN, 'adapter', 'attest', 'fake', '--yes']);
    const pid = await until(() => world.has(join(world.home, 'pid')) && world.read(join(world.home, 'pid')));
    child.kill('SIGINT');
    expect((await child.done).code).to.equal(130);
    expect({
      alive: isAlive(pid),
      hasRecord: world.has(recordFile()),
      temporaryFiles: readdirSync(world.env.TMPDIR),
    }).to.eql({ alive: false, hasRecord: false, temporaryFiles: [] });
  });

  it('makes one short line of pages of console output, with the cause and nothing private', async () => {
    const world = fakeVendorWorld([{}], { project: 'my secret project' });
    world.vendor(({ prompt, fs }) => {
      const { HOME, FAKE_API_KEY, OTHER_TOKEN, PROJECT } = process.env;
      fs.writeSync(2, `\x1b[31m    at frame (${HOME}/lib/cli.js:1:1) ${prompt}\x1b[0m\n`.repeat(300));
      fs.writeSync(
        2,
        `${prompt.replace(' word ', '\n  word ')} cwd:${process.cwd()} ${PROJECT}/x ${prompt.slice(9)}\n`,
      );
      fs.writeSync(
        2,
        `${FAKE_API_KEY} ${OTHER_TOKEN} Bearer stored-login-value sk-stored-key-value-1 the disk melted`,
      );
      process.exit(1);
    });
    const env = { FAKE_API_KEY: 'dummy-billing-key', OTHER_TOKEN: 'dummy-other', PROJECT: world.cwd };
    const { note } = (await world.attest(['fake'], { env })).json.results[0];
    expect(note).to.match(/^vendor: fake exited with code 1 [^\p{Cc}]+ the disk melted$/u);
    expect(note.length).to.be.at.most(240);
    expect(note).not.to.match(/periwinkle|dummy-|stored-|secret|harn-|\//);
  });

  it('keeps out of a note the keys that no variable of that name holds', async () => {
    const world = fakeVendorWorld();
    world.vendor(() => ({
      error: {
        code: 'auth',
        message:
          'POST https://llm.test/v1?key=private1&v=2 with x-api-key: private2private2, {"access_token":"private3private3"} ' +
          'ghu_private4private4 AIzaprivate5private5 ya29.private6private6. Invalid API key: see the docs.',
      },
    }));
    const { note } = (await world.attest(['fake'])).json.results[0];
    expect(note).to.include('https://llm.test/v1').and.include('Invalid API key: see the docs.');
    expect(note).not.to.include('private');
  });

  it('shows a contradicted claim at once, within 80 columns', async () => {
    const world = fakeVendorWorld();
    world.vendor(() => ({ sessionId: undefined }));
    const { stdout } = await world.harn(['adapter', 'attest', '--yes', '--subscription-only']);
    expect(stdout).to.match(/sessionId +DRIFT\n +Claimed supported, observed unsupported/);
    expect(stdout).to.include('harn adapter bench --subscription-only');
    expect(stdout.split('\n').filter((line) => line.length > 80)).to.eql([]);
  });
});
