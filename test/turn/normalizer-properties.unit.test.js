// However vendor output is split, cut short or mixed with noise, no normalizer throws or reports a false success.
// FUZZ_RUNS=20000 makes a long fuzz of it, with a new seed.
import { expect } from 'chai';
import fc from 'fast-check';
import { createLineSplitter } from '../../src/base/process/lines.ts';
import { builtInAdapters } from '../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';
import { planTurn } from '../../src/turn/prepare.ts';
import { conclude } from '../../src/turn/running/conclude.ts';
import { createExchange } from '../../src/turn/running/exchange.ts';

const RUNS = process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 150, seed: 7 };

/** Feeds chunks of stdout through the production line splitter, normalizer and conclusion. */
function feed(adapter, chunks) {
  const { fixture, profile } = adapter;
  const { normalizer } = planTurn(adapter, { ...fixture.request, cwd: STANDARD_HOST.cwd }, STANDARD_HOST);
  const exchange = createExchange(normalizer, {
    send() {},
    emit: ({ type, id }) =>
      type === 'approval_request' && exchange.control({ type: 'approval', id, allowed: true }),
  });
  for (const control of fixture.controls ?? []) exchange.control(control);
  const splitter = createLineSplitter(1 << 25);
  for (const line of [...chunks.flatMap((chunk) => splitter.add(Buffer.from(chunk))), ...splitter.flush()])
    exchange.line(line);
  const result = conclude(profile, exchange, { exitCode: 0, stderr: '', durationMs: 0 });
  expect(result.error?.message ?? '').not.to.include('The adapter could not read');
  return result;
}

/** The path of every value within a message. */
const pathsIn = (value, at = []) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[...at, key], ...pathsIn(value[key], [...at, key])])
    : [];

/** Claude Code's turn is over when it falls idle, and pi's fixture ends with the response to a compaction. */
const endsTurn = (message) =>
  message.type === 'result' ||
  message.state === 'idle' ||
  message.command === 'compact' ||
  message.method === 'turn/completed' ||
  message.result?.stopReason;

for (const adapter of builtInAdapters) {
  const { output, expected } = adapter.fixture;
  const lines = output.map((message) => `${JSON.stringify(message)}\n`);
  const bytes = Buffer.from(lines.join(''));

  describe(`the ${adapter.profile.id} normalizer`, function () {
    if (process.env.FUZZ_RUNS) this.timeout(0);

    it('gives the same result however the output is split', () => {
      const whole = feed(adapter, [bytes]);
      expect(whole).to.deep.include({ ok: true, ...expected });
      const property = fc.property(fc.array(fc.nat(bytes.length), { maxLength: 60 }), (offsets) => {
        const cuts = [0, ...offsets.sort((a, b) => a - b)];
        expect(
          feed(
            adapter,
            cuts.map((from, at) => bytes.subarray(from, cuts[at + 1])),
          ),
        ).to.eql(whole);
      });
      fc.assert(property, RUNS);
    });

    it('never succeeds on output that is cut before the end of the terminal event', () => {
      const terminal = output.findLastIndex(endsTurn);
      const end = Buffer.byteLength(lines.slice(0, terminal + 1).join('')) - 1;
      expect(feed(adapter, [bytes.subarray(0, end)]).ok).to.equal(true);
      for (let kept = 0; kept <= terminal; kept++)
        expect(feed(adapter, lines.slice(0, kept)).ok).to.equal(false);
      fc.assert(
        fc.property(fc.nat(end - 1), (length) => !feed(adapter, [bytes.subarray(0, length)]).ok),
        RUNS,
      );
    });

    it('gives the same result among noise, and no success from noise alone', () => {
      const noise = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.uint8Array());
      const property = fc.property(fc.array(fc.tuple(fc.nat(lines.length), noise)), (inserts) => {
        const mixed = lines.flatMap((line, at) => [
          ...inserts.flatMap(([where, text]) => (where === at ? [text, '\n'] : [])),
          line,
        ]);
        expect(feed(adapter, mixed)).to.deep.include({ ok: true, ...expected });
        expect(
          feed(
            adapter,
            inserts.flatMap(([, text]) => [text, '\n']),
          ).ok,
        ).to.equal(false);
      });
      fc.assert(property, RUNS);
    });

    it('never succeeds with an empty text and no warning, wherever the answer is blanked or lost', () => {
      const valueAt = (root, path) => path.reduce((node, key) => node[key], root);
      const holders = pathsIn(output).filter((path) => {
        const value = valueAt(output, path);
        return typeof value === 'string' && value.includes(expected.text);
      });
      const blanks = fc.constantFrom('', ' \n', undefined);
      const property = fc.property(fc.subarray(holders), blanks, (blanked, blank) => {
        const damaged = structuredClone(output);
        for (const path of blanked) valueAt(damaged, path.slice(0, -1))[path.at(-1)] = blank;
        const { ok, text, warnings } = feed(
          adapter,
          damaged.map((message) => `${JSON.stringify(message)}\n`),
        );
        expect({ silentlyEmpty: ok && text.trim() === '' && warnings.length === 0 }).to.eql({
          silentlyEmpty: false,
        });
      });
      fc.assert(property, { ...RUNS, examples: [[holders, '']] });
    });

    it('does not throw when fields are dropped or retyped, or messages lost and reordered', () => {
      const paths = pathsIn(output).filter((path) => path.length > 1);
      const junk = fc.oneof(
        fc.constantFrom(undefined, null, -1, '', [], {}, 'constructor', 1e308),
        fc.jsonValue(),
      );
      const edits = fc.array(fc.tuple(fc.constantFrom(...paths), junk), { minLength: 1, maxLength: 25 });
      const order = fc.option(fc.shuffledSubarray([...output.keys()]), { freq: 2 });
      const property = fc.property(edits, order, (changes, indexes) => {
        const damaged = structuredClone(output);
        for (const [path, value] of changes) {
          const parent = path.slice(0, -1).reduce((node, key) => node?.[key], damaged);
          if (parent && typeof parent === 'object') parent[path.at(-1)] = structuredClone(value);
        }
        const result = feed(
          adapter,
          (indexes ?? [...damaged.keys()]).map((at) => `${JSON.stringify(damaged[at])}\n`),
        );
        expect(result.ok).to.equal(result.error === undefined);
      });
      fc.assert(property, RUNS);
    });
  });
}
