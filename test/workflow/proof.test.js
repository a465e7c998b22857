import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { canonicalJson, digestOf, digestOfBytes } from '../../src/base/store/digest.ts';
import { readKey } from '../../src/base/store/key.ts';
import { writeRecord } from '../../src/catalog/records/store.ts';
import { subjectOf } from '../../src/catalog/records/subject.ts';
import { createRegistry } from '../../src/catalog/registry/registry.ts';
import { verifyRun } from '../../src/workflow/proof/verify.ts';
import { findRunFolder } from '../../src/workflow/run-folder.ts';
import { commit } from '../support/repositories.js';
import { assertSchema } from '../support/schemas.js';
import { adapters } from '../support/workflow-plugin/hook.js';
import { createWorkflowWorld, ONE_CRITERION } from '../support/workflows.js';

async function record(world, kind, id, billingMode) {
  const subject = subjectOf(createRegistry(adapters).get(id), {
    path: join(world.bin, 'fake-vendor'),
    version: '1.2.3',
  });
  const body = { ...subject, billingMode, observations: { invocation: { observed: 'supported' } } };
  const { binaryVersion, observedAt, recordDigest } = await writeRecord(
    { root: world.cwd, env: world.env },
    kind,
    body,
  );
  return { binaryVersion, observedAt, recordDigest };
}

const oneAgent = ({ agent }) => agent('x');
const proofOf = async (world, options) => world.proof((await world.play(oneAgent, options)).runId);

describe('the proof of a run', () => {
  it('cites the current records of the adapters that were used, and of no other', async () => {
    const world = createWorkflowWorld();
    const attestation = await record(world, 'attestation', 'fake', 'any');
    const rehearsal = await record(world, 'rehearsal', 'fake');
    await record(world, 'attestation', 'fake-tokens', 'any');
    const observed = { launched: 1, answered: 1, sessionIds: 1, usage: 1, costs: 1 };
    expect((await proofOf(world)).adapters).to.eql([{ adapter: 'fake', observed, attestation, rehearsal }]);

    world.program('fake-vendor', world.read(join(world.bin, 'fake-vendor')).replace('1.2.3', '1.2.4'));
    expect((await proofOf(world)).adapters).to.eql([{ adapter: 'fake', observed }]);
  });

  it('adds no unknown when there is no record', async () => {
    const proof = await proofOf(createWorkflowWorld());
    expect(proof.unknowns).to.eql([]);
    expect(proof.adapters[0]).to.have.keys('adapter', 'observed');
  });

  it('cites no attestation of the other billing mode', async () => {
    const world = createWorkflowWorld();
    for (const [mode, subscriptionOnly] of [
      ['any', false],
      ['subscription', true],
    ]) {
      const attestation = await record(world, 'attestation', 'fake', mode);
      expect((await proofOf(world, { subscriptionOnly })).adapters[0].attestation).to.eql(attestation);
      expect((await proofOf(world, { subscriptionOnly: !subscriptionOnly })).adapters[0]).not.to.have.key(
        'attestation',
      );
    }
    const { runId } = await proofOf(world, { subscriptionOnly: true });
    const mixed = await proofOf(world, { subscriptionOnly: false, resume: runId });
    expect({ billingMode: mixed.billingMode, attestation: mixed.adapters[0].attestation }).to.eql({
      billingMode: 'any',
      attestation: undefined,
    });
  });

  it('holds each agent and the git state, and no prompt, reply, argument or output', async () => {
    const world = createWorkflowWorld();
    const head = commit(world);
    await world.play(
      async ({ agent, check, log, args }) => {
        const reply = await agent(`write=new.txt ${args.task}`, { model: 'm1', effort: 'low' });
        log(reply);
        await agent(`fail=auth ${args.task}`).catch(() => {});
        await check('cat new.txt');
        throw new Error(reply);
      },
      { args: { task: 'private-words' } },
    );
    const proof = world.proof();
    expect(JSON.stringify(proof)).not.to.match(/private-words|answer-/);
    const resultDigest = digestOfBytes(JSON.stringify(world.calls()[0].answer));
    expect(proof.agents[0]).to.include({
      adapter: 'fake',
      model: 'm1',
      effort: 'low',
      costUsd: 0.1,
      resultDigest,
    });
    expect(proof.agents[0].sessionId).to.be.a('string');
    expect(proof.agents[1]).to.include({ status: 'failed', errorCode: 'auth' });
    expect(proof.git.before).to.eql({ branch: 'main', commit: head, changed: 0, changedPaths: [] });
    expect(proof.git.after.changedPaths).to.eql(['new.txt']);
    for (const entry of world.entries()) assertSchema('files/workflow-entry', entry);
  });

  it('says, as the report does, what went unreported and which claims that contradicts', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(async ({ agent }) => [
      await agent('silent'),
      await agent('x', { adapter: 'fake-tokens' }),
    ]);
    for (const { unknowns, contradictions, costUsd } of [report, world.proof()]) {
      expect(unknowns.map(({ adapter, code }) => `${adapter} ${code}`)).to.eql([
        'fake cost',
        'fake usage',
        'fake session_id',
        'fake-tokens cost',
      ]);
      expect(contradictions.map(({ adapter, dimension }) => `${adapter} ${dimension}`)).to.eql([
        'fake sessionId',
        'fake cost',
      ]);
      expect(costUsd).to.equal(undefined);
    }
  });
});

describe('harn workflow verify', () => {
  const main = async ({ agent, check }) => {
    await agent('size=3000');
    await check('false', { acceptanceIds: ['ok'] });
  };
  async function createRun() {
    const world = createWorkflowWorld();
    await world.play(main, { meta: ONE_CRITERION });
    return world;
  }
  const problemsOf = async (world) => {
    const { code, json } = await world.verify();
    expect(code).to.equal(json.problems.length > 0 ? 1 : 0);
    return json.problems.map((problem) => problem.code);
  };

  it('fails on any edit to the proof, the journal or a stored result', async () => {
    const world = await createRun();
    const [folder, key] = [findRunFolder(world.cwd, world.runId()), await readKey(world.env)];
    const paths = [folder.proof, folder.journal, join(folder.blobs, readdirSync(folder.blobs)[0])];
    const edits = [
      fc.constantFrom(...paths),
      fc.noBias(fc.nat()),
      fc.nat(3),
      fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constantFrom(' ', '\n', '0')),
    ];
    const failsAfter = async (path, position, removed, added) => {
      const original = readFileSync(path);
      const at = position % (original.length + 1);
      const edited = Buffer.concat([
        original.subarray(0, at),
        Buffer.from(added),
        original.subarray(at + removed),
      ]);
      writeFileSync(path, edited);
      const { valid } = await verifyRun(folder, key).finally(() => writeFileSync(path, original));
      expect(valid).to.equal(edited.equals(original));
    };
    await fc.assert(fc.asyncProperty(...edits, failsAfter), { seed: 6, numRuns: 400 });
    expect((await world.verify()).json).to.include({ valid: true, status: 'failed' });
  });

  it('fails on a proof whose digest was recomputed', async () => {
    const world = await createRun();
    const { proofDigest: _, signature, ...body } = { ...world.proof(), status: 'succeeded' };
    const forged = JSON.parse(canonicalJson({ ...body, proofDigest: digestOf(body), signature }));
    world.write(world.runFile('proof.json'), `${JSON.stringify(forged, undefined, 2)}\n`);
    expect(await problemsOf(world)).to.eql(['tampered']);
    expect((await world.harn(['workflow', 'proof', world.runId()])).stderr).to.contain('was edited');
  });

  it('fails on a journal whose chain was recomputed, and a resume will not seal it', async () => {
    const world = await createRun();
    let prev = null;
    const lines = world.entries().map(({ digest: _, ...entry }) => {
      const body = { ...entry, prev, ...(entry.type === 'check_ended' && { status: 'passed' }) };
      prev = digestOf(body);
      return `${canonicalJson({ ...body, digest: prev })}\n`;
    });
    world.write(world.runFile('journal.jsonl'), lines.join(''));
    expect(await problemsOf(world)).to.eql(['mismatch']);
    const refusal = await world.play(main, { resume: world.runId() }).catch((error) => error);
    expect(refusal.message).to.match(/journal\.jsonl:\d+: harn did not write this entry/);
  });

  it("fails on a shortened or missing journal, an earlier leg's proof and a missing proof", async () => {
    const world = await createRun();
    const [journal, proof] = ['journal.jsonl', 'proof.json'].map((name) => world.runFile(name));
    const earlier = world.read(proof);
    await world.play(main, { meta: ONE_CRITERION, resume: world.runId() });
    const whole = world.read(journal);
    world.write(journal, whole.replace(/[^\n]*\n$/, ''));
    expect(await problemsOf(world)).to.eql(['mismatch']);
    rmSync(journal);
    expect(await problemsOf(world)).to.eql(['tampered']);
    world.write(journal, whole);
    world.write(proof, earlier);
    expect(await problemsOf(world)).to.eql(['mismatch']);
    rmSync(proof);
    expect(await problemsOf(world)).to.eql(['no_proof']);
  });

  it('fails on a field that the digests of a chain pass over', async () => {
    const world = await createRun();
    const { signature } = world.proof();
    const lines = world.entries().map((entry) => `${canonicalJson({ ...entry, signature })}\n`);
    world.write(world.runFile('journal.jsonl'), lines.join(''));
    expect(await problemsOf(world)).to.eql(['tampered']);
  });

  it('fails on a true run under the id of another', async () => {
    const world = await createRun();
    cpSync(world.runFile(''), world.runFile('', 'other'), { recursive: true });
    expect((await world.harn(['workflow', 'verify', 'other'])).code).to.equal(1);
    expect((await world.play(main, { resume: 'other' }).catch((error) => error)).code).to.equal('tampered');
  });

  it("checks another machine's run with that machine's public key only", async () => {
    const [there, here] = [await createRun(), createWorkflowWorld()];
    cpSync(there.runFile(''), here.runFile('', there.runId()), { recursive: true });
    expect(await problemsOf(here)).to.eql(['foreign_key']);
    expect((await here.verify('--key', (await there.harn(['key'])).stdout.trim())).code).to.equal(0);
    expect((await here.verify('--key', (await here.harn(['key'])).stdout.trim())).code).to.equal(1);
    expect((await here.play(main, { resume: there.runId() }).catch((error) => error)).code).to.equal(
      'foreign_key',
    );
  });
});
