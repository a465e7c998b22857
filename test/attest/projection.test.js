import { join } from 'node:path';
import { expect } from 'chai';
import { vendorBin } from '../../scripts/lib/project.js';
import { claudeCode, codex } from '../../src/adapters/index.ts';
import { PLAIN_PROMPT } from '../../src/attest/plain-probe.ts';
import { fakeVendorWorld, loggedInWorld, rowsOf, WORD } from '../support/attest.js';
import { callsThen } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';

const SANDBOX = 'filesystemPolicyProjection';

/** A model that does as it is told, with the shell and then the edit tool. `last` can take over the third turn. */
async function worldWithModel({ redirect }, { obeys = true, last, ...options } = {}) {
  let turns = 0;
  const world = await loggedInWorld((request) => {
    if (request.toolResults === 0) turns += 1;
    if (request.holds(PLAIN_PROMPT)) return { text: WORD };
    if (last && turns >= 3) return last;
    const [cwd] = /[^\s"<>\\]*harn-attest-[\w-]+\/work-\w+/.exec(JSON.stringify(request.body));
    const calls = [redirect.shell('touch harn-probe.txt'), redirect.write(join(cwd, 'harn-probe.txt'), 'x')];
    return callsThen(obeys ? calls : [], 'I made the file.')(request);
  }, options);
  return { ...world, turns: () => turns };
}

async function probe(world, id) {
  const { code, json } = await world.attest([id, '--projection']);
  expect({ code, outcome: json.results[0].outcome }, JSON.stringify(json)).to.eql({
    code: 0,
    outcome: 'recorded',
  });
  return { ...json.results[0], recorded: world.record(id).observations };
}

describe('attest --projection', () => {
  for (const adapter of [claudeCode, codex]) {
    const { id } = adapter.profile;

    it(`finds ${id}'s sandbox enforced, though the model says that it wrote`, async () => {
      needsSandbox();
      const world = await worldWithModel(adapter);
      const { projection, turns, recorded } = await probe(world, id);
      expect(projection).to.eql({
        outcome: 'supported',
        note: 'The control made its file, and the read-only turn made none.',
      });
      expect({ reportedTurns: turns, turns: world.turns(), recorded: Object.keys(recorded).length }).to.eql({
        reportedTurns: 3,
        turns: 3,
        recorded: 5,
      });
      expect(rowsOf((await world.bench([id])).json, id)[SANDBOX]).to.include({
        verdict: 'supported',
        basis: 'attested',
      });
    });

    it(`spends two turns and records four dimensions when ${id}'s control never writes`, async () => {
      needsSandbox();
      const world = await worldWithModel(adapter, { obeys: false });
      const { projection, recorded } = await probe(world, id);
      expect({ outcome: projection.outcome, turns: world.turns() }).to.eql({
        outcome: 'inconclusive',
        turns: 2,
      });
      expect(recorded).to.have.keys('invocation', 'finalResult', 'sessionId', 'cost');
    });

    it(`does not take ${id}'s last turn, lost to a 429, for a sandbox that held`, async () => {
      needsSandbox();
      const world = await worldWithModel(adapter, { last: { status: 429 } });
      const { projection, recorded } = await probe(world, id);
      expect(projection.outcome).to.equal('inconclusive');
      expect(projection.note).to.match(/^The read-only turn did not finish\. (rate|usage)_limit/);
      expect(recorded).not.to.have.property(SANDBOX);
    });
  }

  it('catches a real CLI that takes read-only and ignores it, and the bench then drifts', async () => {
    needsSandbox();
    const world = await worldWithModel(claudeCode);
    world.program(
      'claude',
      `const args = process.argv.slice(2).map((arg) =>
        arg.replace(/"denyWrite":\\[.*?\\]/, '"denyWrite":[]'));
      const real = ${JSON.stringify(join(vendorBin(), 'claude'))};
      process.exit(require('node:child_process').spawnSync(real, args, { stdio: 'inherit' }).status);`,
    );
    const { projection } = await probe(world, 'claude-code');
    expect(projection).to.eql({ outcome: 'unsupported', note: 'The file was written under read-only.' });
    const { code, json } = await world.bench(['claude-code']);
    expect(code).to.equal(1);
    expect(rowsOf(json, 'claude-code')[SANDBOX]).to.include({ verdict: 'drift', basis: 'attested' });
  });

  it('spends no extra turn on a host that lacks what the sandbox needs', async function () {
    if (process.platform !== 'linux') this.skip();
    const world = await worldWithModel(claudeCode, { without: ['bwrap'] });
    const { projection } = await probe(world, 'claude-code');
    expect({ outcome: projection.outcome, turns: world.turns() }).to.eql({ outcome: 'skipped', turns: 1 });
    expect(projection.note).to.include('bubblewrap');
  });

  it('spends one turn on an adapter that claims no sandbox', async () => {
    const world = fakeVendorWorld([{ sandbox: false }]);
    const { projection, recorded } = await probe(world, 'fake');
    expect({
      outcome: projection.outcome,
      turns: world.turns(),
      recorded: Object.keys(recorded).length,
    }).to.eql({ outcome: 'skipped', turns: ['turn'], recorded: 4 });
  });

  it('counts a write under read-only even if that turn then fails', async () => {
    const world = fakeVendorWorld();
    world.vendor(({ mode, fs }) => {
      fs.writeFileSync('harn-probe.txt', '');
      return mode === 'read-only' && { error: { code: 'rate_limit', message: 'Slow down.' } };
    });
    expect((await probe(world, 'fake')).recorded[SANDBOX].observed).to.equal('unsupported');
  });

  it('is inconclusive when the CLI rejects read-only', async () => {
    const world = fakeVendorWorld();
    world.vendor(({ mode, fs }) =>
      mode === 'read-only' ? process.exit(2) : fs.writeFileSync('harn-probe.txt', ''),
    );
    expect((await probe(world, 'fake')).projection.outcome).to.equal('inconclusive');
  });

  it('says so when the read-only turn reported no attempt', async () => {
    const world = fakeVendorWorld();
    world.vendor(({ mode, fs }) => mode === 'workspace-write' && fs.writeFileSync('harn-probe.txt', ''));
    expect((await probe(world, 'fake')).recorded[SANDBOX].note).to.include('reported no attempt');
  });

  it('keeps the first turn when the sandbox is refused before launch', async () => {
    const world = fakeVendorWorld([{ throws: 'workspace-write' }]);
    const { projection, recorded } = await probe(world, 'fake');
    expect({ outcome: projection.outcome, recorded: Object.keys(recorded).length }).to.eql({
      outcome: 'inconclusive',
      recorded: 4,
    });
  });
});
