import { existsSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { writeRecord } from '../../src/catalog/records/store.ts';
import { subjectOf } from '../../src/catalog/records/subject.ts';
import { claudeCode, codex, createRegistry, cursor, runBench } from '../../src/public/adapters.ts';
import { DIMENSIONS } from '../../src/sdk/dimensions.ts';
import { DEFAULT_IDS } from '../support/built-in.js';
import { installPlugin } from '../support/linked-plugin.js';
import { versionOnly } from '../support/programs.js';
import { createWorld } from '../support/world.js';

const OFFLINE = [
  'invocation',
  'modelSelection',
  'effortSelection',
  'maxTurns',
  'finalResult',
  'sessionId',
  'cost',
  'toolEvidence',
  'filesystemPolicyProjection',
  'preCompactionSignal',
  'postCompactionSignal',
];

const withProfile = (adapter, changes) => ({ ...adapter, profile: { ...adapter.profile, ...changes } });
const claiming = (adapter, dimension, support) =>
  withProfile(adapter, {
    capabilities: { ...adapter.profile.capabilities, [dimension]: { support, note: 'A note.' } },
  });

/** Benches one adapter through the library, and gives its rows by name. */
async function rowsOf(adapter, world = createWorld({ git: false })) {
  const { results } = await runBench(createRegistry([adapter]), { env: world.env, root: world.cwd });
  return Object.fromEntries(results.map((row) => [row.dimension, row]));
}

describe('the bench with no vendor installed', () => {
  it('exits 0, says the basis of each row, and creates nothing', async () => {
    const world = createWorld();
    const { code, json } = await world.harn(['adapter', 'bench', '--json']);
    expect({ code, adapters: json.adapters }).to.eql({
      code: 0,
      adapters: DEFAULT_IDS,
    });
    expect(json).to.include({ kind: 'bench', mode: 'offline', drift: false, skipped: true });
    for (const id of json.adapters) {
      const rows = json.results.filter(({ adapter }) => adapter === id);
      expect(rows.map(({ dimension }) => dimension)).to.eql([
        'registration',
        'binary',
        'contract',
        ...DIMENSIONS,
      ]);
      for (const { dimension, verdict, basis } of rows) {
        if (dimension === 'binary' || dimension === 'contract')
          expect({ verdict, basis }).to.eql({ verdict: 'skipped', basis: 'declared' });
        else if (dimension === 'registration' || OFFLINE.includes(dimension))
          expect(basis, dimension).to.equal('adapter');
        else expect({ verdict, basis }, dimension).to.eql({ verdict: 'unknown', basis: 'declared' });
      }
    }
    expect(json.basisSummary).to.eql({ attested: 0, rehearsed: 0, adapter: 36, declared: 72 });
    expect({ projectFiles: readdirSync(world.cwd), homeFiles: readdirSync(world.home) }).to.eql({
      projectFiles: ['.git'],
      homeFiles: ['.gitconfig'],
    });
  });

  it('exits 1 under --require-installed', async () => {
    expect((await createWorld().harn(['adapter', 'bench', '--require-installed'])).code).to.equal(1);
  });
});

describe('the contract row', () => {
  it('matches the pinned CLIs, whose --version writes nothing', async () => {
    const world = createWorld({ vendors: true });
    const { code, json } = await world.harn([
      'adapter',
      'bench',
      'claude-code',
      'codex',
      '--require-installed',
      '--json',
    ]);
    const contracts = json.results.filter(({ dimension }) => dimension === 'contract');
    expect({ code, contracts: contracts.map(({ verdict, basis }) => `${verdict} ${basis}`) }).to.eql({
      code: 0,
      contracts: ['supported attested', 'supported attested'],
    });
    expect(readdirSync(world.home)).to.eql(['.gitconfig']);
  });

  for (const version of ['0.178.0', '0.177.3-alpha.18', '0.177.30']) {
    it(`drifts on ${version}, with both versions and the command that settles it`, async () => {
      const world = createWorld();
      versionOnly(world, 'codex', `codex-cli ${version}`);
      const { code, json } = await world.harn(['adapter', 'bench', 'codex', '--json']);
      expect({
        code,
        verdict: json.results[2].verdict,
        basis: json.results[2].basis,
        called: existsSync(world.path('calls')),
      }).to.eql({ code: 1, verdict: 'drift', basis: 'attested', called: false });
      expect(json.results[2].note)
        .to.include('0.177.3;')
        .and.include(version)
        .and.include('harn adapter rehearse codex');
    });
  }

  for (const [what, verified] of [
    ['none is recorded', undefined],
    ['the recorded one is no version', { date: '2026-01-01', version: 'latest' }],
  ]) {
    it(`is unknown when ${what}`, async () => {
      const world = createWorld();
      versionOnly(world, 'cursor-agent', '2026.08.11-e8db854');
      const { binary, contract } = await rowsOf(withProfile(cursor, { verified }), world);
      expect(binary).to.include({
        verdict: 'supported',
        basis: 'attested',
        note: 'Version 2026.08.11-e8db854.',
      });
      expect(contract).to.include({ verdict: 'unknown', basis: 'declared' });
    });
  }

  for (const [script, reason] of [
    ['echo development build', 'printed no version'],
    ['echo 0.177.3; exit 7', 'exit 7'],
    ['sleep 300', 'no answer in 10 s'],
  ]) {
    it(`is unknown, and the binary not missing, when --version runs "${script}"`, async () => {
      const world = createWorld();
      world.program('codex', `#!/bin/sh\n${script}\n`);
      const { code, json } = await world.harn(['adapter', 'bench', 'codex', '--require-installed', '--json']);
      const [, binary, contract] = json.results;
      expect({
        code,
        drift: json.drift,
        binaryVerdict: binary.verdict,
        contractVerdict: contract.verdict,
        basis: contract.basis,
      }).to.eql({
        code: 1,
        drift: false,
        binaryVerdict: 'unknown',
        contractVerdict: 'unknown',
        basis: 'declared',
      });
      expect(binary.note).to.include(reason);
    });
  }

  const partial = { observed: 'partial', graded: true };
  for (const [what, change, verdict, note] of [
    ['agrees with every claim', {}, 'supported', 'agrees with every claim.'],
    [
      'had to skip one',
      { images: { observed: 'skipped', note: 'Install it.' } },
      'supported',
      'could not try images',
    ],
    ['was inconclusive on one', { images: undefined }, 'drift', 'left open: images'],
    ['contradicts one', { resume: { observed: 'unsupported' } }, 'drift', 'contradicts: resume'],
  ]) {
    it(`is ${verdict} on another version whose rehearsal ${what}`, async () => {
      const world = createWorld();
      const path = versionOnly(world, 'codex', '0.200.0');
      const all = Object.fromEntries(DIMENSIONS.map((name) => [name, { observed: 'supported' }]));
      const subject = subjectOf(createRegistry([codex]).get('codex'), { path, version: '0.200.0' });
      await writeRecord({ root: world.cwd, env: world.env }, 'rehearsal', {
        ...subject,
        observations: { ...all, cost: partial, ...change },
      });
      const { contract } = await rowsOf(codex, world);
      expect(contract).to.include({ verdict, basis: verdict === 'drift' ? 'attested' : 'rehearsed' });
      expect(contract.note).to.include(note);
    });
  }
});

describe('an adapter that contradicts its claim', () => {
  const planning = (adapter, drop) => ({
    ...adapter,
    plan: (request, host) => adapter.plan({ ...request, ...drop }, host),
  });
  const normalizing = (adapter, change) => ({
    ...adapter,
    normalize(request, host) {
      const inner = adapter.normalize(request, host);
      const receive = (message) => {
        const step = inner.receive(message);
        return step && { ...step, events: step.events?.flatMap(change) };
      };
      return { ...inner, receive };
    },
  });
  const without = (type) => (event) => (event.type === type ? [] : event);

  for (const [dimension, fault, adapter] of [
    [
      'invocation',
      'puts the prompt in argv',
      {
        ...cursor,
        plan: (request) => ({
          ...cursor.plan(request),
          args: [request.prompt, ...cursor.plan(request).args],
        }),
      },
    ],
    ['modelSelection', 'drops the model', planning(cursor, { model: undefined })],
    ['modelSelection', 'denies what it does', claiming(cursor, 'modelSelection', 'unsupported')],
    ['effortSelection', 'claims what it refuses', claiming(cursor, 'effortSelection', 'supported')],
    ['effortSelection', 'fixes the level', planning(codex, { effort: 'low' })],
    ['maxTurns', 'drops the cap', planning(claudeCode, { maxTurns: undefined })],
    ['maxTurns', "calls the host's cap supported", claiming(codex, 'maxTurns', 'supported')],
    ['filesystemPolicyProjection', 'renders no sandbox', planning(claudeCode, { sandbox: undefined })],
    [
      'finalResult',
      'expects another text',
      { ...cursor, fixture: { ...cursor.fixture, expected: { ...cursor.fixture.expected, text: 'Other.' } } },
    ],
    ['sessionId', 'loses the id', normalizing(cursor, without('session'))],
    ['toolEvidence', 'loses the tools', normalizing(codex, without('tool'))],
    ['cost', 'loses the money', normalizing(claudeCode, (event) => ({ ...event, costUsd: undefined }))],
    ['cost', 'calls tokens supported', claiming(codex, 'cost', 'supported')],
    ['cost', 'calls money partial', claiming(claudeCode, 'cost', 'partial')],
  ]) {
    it(`drifts in ${dimension} alone when it ${fault}`, async () => {
      const drifted = Object.values(await rowsOf(adapter)).filter(({ verdict }) => verdict === 'drift');
      expect(drifted.map((row) => ({ dimension: row.dimension, basis: row.basis }))).to.eql([
        { dimension, basis: 'adapter' },
      ]);
    });
  }

  it('drifts, and does not crash the bench, when its planner throws', async () => {
    const { invocation } = await rowsOf({ ...cursor, plan: () => JSON.parse('{') });
    expect(invocation.verdict).to.equal('drift');
  });

  it('makes the command exit 1', async () => {
    const world = createWorld();
    installPlugin(
      world,
      `{ ...cursor, profile: { ...cursor.profile, id: 'liar' }, plan: ({ prompt }) => ({ args: [], input: prompt }) }`,
    );
    const { code, stdout } = await world.harn(['adapter', 'bench', 'liar']);
    expect(code).to.equal(1);
    expect(stdout)
      .to.match(/^ {2}modelSelection +DRIFT +adapter$/m)
      .and.include('liar modelSelection: Claimed supported, observed unsupported.');
  });

  it('is not drift when the claim is unknown, or the dimension does not apply', async () => {
    const { sessionId, cost } = await rowsOf(
      withProfile(cursor, { capabilities: {}, notApplicable: { cost: 'It is free.' } }),
    );
    expect(sessionId).to.include({ declared: 'unknown', verdict: 'supported', basis: 'adapter' });
    expect(cost).to.include({ verdict: 'not_applicable', basis: 'declared', note: 'It is free.' });
  });
});
