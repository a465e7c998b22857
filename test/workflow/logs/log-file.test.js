import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { digestOfBytes } from '../../../src/base/store/digest.ts';
import { keepSecret } from '../../../src/base/text/secrets.ts';
import { MAX_LOG_BYTES } from '../../../src/workflow/logs/log-file.ts';
import { parseLog } from '../../../src/workflow/logs/read.ts';
import { startTranscript } from '../../../src/workflow/logs/transcript.ts';
import { createWorld } from '../../support/world.js';

/** The log of an attempt that has these events and then ends. */
function logOf(events, ending = { text: '' }) {
  const path = join(createWorld({ git: false }).home, 'logs', '1-1.jsonl');
  const transcript = startTranscript({ prompt: 'Go.' });
  transcript.open(path);
  for (const event of events) transcript[typeof event === 'string' ? 'onOutput' : 'onEvent'](event);
  transcript.onEvent({ type: 'result', durationMs: 1, ...ending });
  const ref = transcript.close();
  const content = readFileSync(path);
  return { path, ref, content, entries: parseLog(content) };
}

describe("an attempt's log", () => {
  it('keeps the start and the end of a flood, and counts exactly what it left out', () => {
    const said = Array.from({ length: 900 }, (_, n) => ({
      type: 'message',
      text: `${n} `.padEnd(9000, 'é'),
    }));
    const { path, ref, content, entries } = logOf(said);
    expect(content.length).to.be.at.most(MAX_LOG_BYTES);
    expect(ref).to.eql({ digest: digestOfBytes(content), bytes: content.length });
    expect({ file: statSync(path).mode & 0o777, folder: statSync(join(path, '..')).mode & 0o777 }).to.eql({
      file: 0o600,
      folder: 0o700,
    });
    const gaps = entries.filter(({ type }) => type === 'gap');
    expect(gaps).to.have.length(1);
    const at = entries.indexOf(gaps[0]);
    const numbers = (some) => some.map(({ text }) => Number.parseInt(text, 10));
    const [start, end] = [numbers(entries.slice(1, at)), numbers(entries.slice(at + 1, -1))];
    const all = numbers(said);
    expect({ start, end }).to.eql({ start: all.slice(0, at - 1), end: all.slice(at - 1 + gaps[0].entries) });
    expect(Math.min(start.length, end.length)).to.be.above(25);
    expect(gaps[0].bytes / gaps[0].entries).to.be.closeTo(18_060, 20);
  });

  it('cuts the middle from a long text, whether it came whole or in pieces', () => {
    const text = `START${'x'.repeat(1e6)}END`;
    const pieces = text.match(/.{1,900}/g).map((piece) => ({ type: 'text_delta', text: piece }));
    const call = { type: 'tool', id: 't', name: 'Write', kind: 'edit', status: 'running', input: { text } };
    const [, whole, tool, pieced] = logOf([{ type: 'message', text }, call, ...pieces]).entries;
    expect(whole.text).to.match(/^STARTx{15995}\n\[harn left out 968008 characters\]\nx{15997}END$/);
    expect(pieced).to.include({ text: whole.text, leftOut: 968_008, partial: true });
    expect(tool.input).to.match(/^{"text":"STARTx+\n\[harn left out \d+ characters\]\nx+END"}$/);
  });

  it('accounts for all of a flood: long entries in a gap, pieces that no message repeats, and plain text', () => {
    const text = 'x'.repeat(100_000);
    const gap = logOf(Array(100).fill({ type: 'message', text })).entries.find(({ type }) => type === 'gap');
    expect(gap.bytes / gap.entries).to.be.closeTo(text.length, 200);

    const [, pieces, message, plain] = logOf([
      { type: 'text_delta', text },
      { type: 'message', text: 'Done.' },
      text,
    ]).entries;
    expect(pieces).to.include({ partial: true, leftOut: 68_000 });
    expect(message.text).to.equal('Done.');
    expect(plain.message).to.contain('100000 characters of plain text');
  });

  it('holds no part of a secret that lies across a cut, across pieces or inside an input', () => {
    const secret = 'sk-QQQQQQQQ-log-file-ZZZZZZZZ';
    keepSecret([secret]);
    const text = `${'x'.repeat(15_990)}${secret}${'x'.repeat(2e5)}${secret}${'x'.repeat(15_990)}`;
    const { content } = logOf([
      { type: 'message', text },
      { type: 'tool', id: 't', name: 'Bash', kind: 'shell', status: 'running', input: { deep: [secret] } },
      ...text.match(/.{1,7}/g).map((piece) => ({ type: 'text_delta', text: piece })),
    ]);
    expect(String(content)).to.contain('"deep":["[redacted]"]').and.not.to.match(/QQ|ZZ/);
  });
});
