import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { root } from '../../scripts/lib/project.js';
import { canonicalJson, digestOf, digestOfBytes } from '../../src/base/store/digest.ts';
import { parsePublicKey } from '../../src/base/store/key.ts';
import { verifyTrace } from '../../src/gate/trace/verify.ts';
import { createProject, edit, FAILING, gate } from '../support/gate.js';
import { assertSchema } from '../support/schemas.js';
import { createWorld } from '../support/world.js';

const SAMPLE = join(root, 'fixtures/formats/gate-trace');
const sampleKey = () => parsePublicKey(readFileSync(join(SAMPLE, 'key.pub'), 'utf8'));
const readEntries = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const writeEntries = (path, entries) =>
  writeFileSync(path, entries.map((entry) => `${canonicalJson(entry)}\n`).join(''));

/** What a forger without the key can do. */
function rechain(entries) {
  let prev = null;
  return entries.map(({ digest: _, signature, ...body }, index) => {
    const linked = { ...body, seq: index + 1, prev };
    prev = digestOf(linked);
    return { ...linked, digest: prev, signature };
  });
}

async function blockedRun(work = FAILING) {
  const world = createProject({ work });
  return { world, ...(await gate(world, 'run')) };
}

describe('harn gate verify', () => {
  it('accepts a trace as written, and says which verdict it seals', async () => {
    const { world, tracePath, traceDigest, revision } = await blockedRun();
    expect(await gate(world, 'verify', tracePath)).to.include({
      code: 0,
      valid: true,
      passed: false,
      traceDigest,
      revision,
    });
    for (const entry of readEntries(tracePath)) assertSchema('files/gate-trace-entry', entry);
  });

  const forged = { text: 'ok\n', bytes: 3, digest: digestOfBytes('ok\n') };
  const forgeries = {
    'an edited commit': [1, ([start, ...rest]) => [{ ...start, revision: 'f'.repeat(40) }, ...rest]],
    'an edited exit code': [3, ([a, b, test, d]) => [a, b, { ...test, exitCode: 0 }, d]],
    'edited output': [3, ([a, b, test, d]) => [a, b, { ...test, output: forged }, d]],
    'an edited verdict': [4, ([a, b, c, verdict]) => [a, b, c, { ...verdict, passed: true, blockers: [] }]],
    'an added field': [2, ([a, b, c, d]) => [a, { ...b, note: 'trust me' }, c, d]],
    'a removed first entry': [1, (entries) => entries.slice(1)],
    'a removed check': [3, ([a, b, , d]) => [a, b, d]],
    'reordered checks': [2, ([a, b, c, d]) => [a, c, b, d]],
    'a cut-off verdict': [4, (entries) => entries.slice(0, -1)],
    'an entry after the verdict': [5, (entries) => [...entries, entries[3]]],
    'a removed signature': [2, ([a, { signature: _, ...b }, c, d]) => [a, b, c, d]],
    'an emptied file': [1, () => []],
  };
  for (const [name, [line, forge]] of Object.entries(forgeries)) {
    it(`names the line of ${name}, also when the digests were recomputed`, async () => {
      const { world, tracePath } = await blockedRun();
      const entries = forge(readEntries(tracePath));
      for (const version of [entries, rechain(entries)]) {
        writeEntries(tracePath, version);
        const report = await gate(world, 'verify', tracePath);
        expect(report).to.include({ code: 1, valid: false }).and.not.have.property('passed');
        expect(report.problem.line).to.equal(line);
      }
    });
  }

  it("refuses another run's passing verdict, though the same key signed it", async () => {
    const { world, tracePath } = await blockedRun();
    const passing = readEntries((await gate(world, 'run', '--rev', 'main')).tracePath);
    writeEntries(tracePath, [...readEntries(tracePath).slice(0, 3), passing[3]]);
    expect((await gate(world, 'verify', tracePath)).problem).to.include({ code: 'tampered', line: 4 });
  });

  it('names long output that was edited or removed', async () => {
    const { world, tracePath } = await blockedRun({ 'test.sh': 'yes failed | head -c 500000; exit 1' });
    const folder = join(dirname(tracePath), 'blobs');
    const blob = join(folder, readdirSync(folder)[0]);
    writeFileSync(blob, edit(readFileSync(blob, 'utf8'), 'failed', 'passed'));
    expect((await gate(world, 'verify', tracePath)).problem).to.include({ code: 'tampered', line: 3 });
    rmSync(blob);
    expect((await gate(world, 'verify', tracePath)).problem.message).to.match(/output of Test.* missing/);
  });

  it("accepts another machine's trace with its public key, and not without", async () => {
    const { world, tracePath } = await blockedRun();
    const other = createWorld();
    const copy = other.write('trace.jsonl', readFileSync(tracePath));
    const key = (await world.harn(['key'])).stdout;
    expect((await gate(other, 'verify', copy)).problem.code).to.equal('foreign_key');
    expect(readdirSync(other.home)).to.eql(['.gitconfig']);
    const own = (await other.harn(['key'])).stdout.trim();
    expect(await gate(other, 'verify', copy)).to.include({ code: 1, valid: false });
    expect(await gate(world, 'verify', copy, '--key', own)).to.include({ code: 1, valid: false });
    for (const given of [key.trim(), other.write('key.pub', key)]) {
      expect(await gate(other, 'verify', copy, '--key', given)).to.include({ code: 0, valid: true });
    }
    expect((await gate(other, 'verify', copy, '--key', 'nonsense')).error.code).to.equal('usage');
    expect((await gate(other, 'verify', 'missing.jsonl')).code).to.equal(2);
  });

  it('still accepts the stored sample of the format', async () => {
    const report = await gate(createWorld(), 'verify', SAMPLE, '--key', join(SAMPLE, 'key.pub'));
    expect(report).to.include({ valid: true, passed: false });
  });

  it('accepts no edit to the bytes of a trace', async () => {
    const folder = createWorld({ git: false }).path('copy');
    cpSync(SAMPLE, folder, { recursive: true });
    const whole = readFileSync(join(folder, 'trace.jsonl'));
    const splices = fc.tuple(
      fc.nat(whole.length),
      fc.oneof(fc.nat(2), fc.nat(whole.length)),
      fc.uint8Array({ maxLength: 2 }),
    );
    const property = fc.asyncProperty(splices, async ([start, length, inserted]) => {
      const edited = Buffer.concat([whole.subarray(0, start), inserted, whole.subarray(start + length)]);
      writeFileSync(join(folder, 'trace.jsonl'), edited);
      expect((await verifyTrace(folder, sampleKey())).valid).to.equal(edited.equals(whole));
    });
    await fc.assert(property, { seed: 1, numRuns: 500, examples: [[[0, 0, new Uint8Array()]]] });
  });
});

describe('harn gate show', () => {
  it('prints each command, its output and the verdict', async () => {
    const { world, tracePath } = await blockedRun();
    const { code, stdout } = await world.harn(['gate', 'show', tracePath]);
    expect(code).to.equal(0);
    expect(stdout).to.match(/Test: exit 1 .*\n {2}\$ sh test.sh\n {2}\| 1 failed\n\nBlocked:[\s\S]*Valid: /);
  });

  it('never shows an unverified trace as if it were sound', async () => {
    const { world, tracePath } = await blockedRun();
    expect((await createWorld().harn(['gate', 'show', tracePath])).stdout)
      .to.include('1 failed')
      .and.include('Not verified');
    writeEntries(tracePath, rechain(readEntries(tracePath).map((entry) => ({ ...entry, passed: true }))));
    const { code, stdout } = await world.harn(['gate', 'show', tracePath]);
    expect({ code, namesLine: /Not valid: .*:1\n/.test(stdout) }).to.eql({ code: 1, namesLine: true });
  });
});
