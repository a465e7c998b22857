import { expect } from 'chai';
import { cursor } from '../../../src/public/adapters.ts';
import { replayFixture } from '../../../src/turn/replay.ts';

const RESULT = { type: 'result', subtype: 'success', result: 'Done.' };
const completed = (call) => ({ type: 'tool_call', subtype: 'completed', call_id: 'c', tool_call: call });
const resultOf = (call, request) =>
  replayFixture({ ...cursor, fixture: { ...cursor.fixture, output: [completed(call), RESULT] } }, request)
    .result;

describe("Cursor's tool calls", () => {
  it('fails a turn in which a denied kind of tool ran', () => {
    const call = { shellToolCall: { result: { success: { exitCode: 0 } } } };
    expect(resultOf(call, { policy: { shell: 'deny' } }).error.message).to.equal(
      'Cursor ran shell, though that was denied.',
    );
    expect(resultOf(call, { policy: undefined }).ok).to.equal(true);
  });

  it("gives an edit's diff and a command's output", () => {
    const outputOf = (call) => cursor.normalize({}).receive(completed(call)).events[0].output;
    expect(outputOf({ editToolCall: { result: { success: { diffString: '+a' } } } })).to.equal('+a');
    expect(outputOf({ shellToolCall: { result: { success: { stdout: 'a', stderr: 'b' } } } })).to.equal('ab');
  });

  it('lists a call in the form of a function', () => {
    const { tools } = resultOf({ function: { name: 'lookup', arguments: '{}', result: { success: {} } } });
    expect(tools).to.eql([{ id: 'c', name: 'lookup', kind: 'other', status: 'completed' }]);
  });

  it("reports its own rules' denial, with a warning", () => {
    const { tools, warnings } = resultOf({ readToolCall: { result: { permissionDenied: {} } } });
    expect({ tools, warnings }).to.eql({
      tools: [{ id: 'c', name: 'read', kind: 'read', status: 'denied', deniedBy: 'rule' }],
      warnings: ['Cursor denied read.'],
    });
  });
});

describe("Cursor's own word that a failure may pass", () => {
  for (const [said, code] of [
    ['RetriableError: [unavailable] Error', 'upstream'],
    ['Error: RetriableError: [resource_exhausted] Error', 'rate_limit'],
    ["RetriableError: You've hit your usage limit", 'usage_limit'],
    ['NonRetriableError: Provider Error', undefined],
  ])
    it(`reads ${said}`, () => {
      const normalizer = cursor.normalize({});
      expect(normalizer.finish({ exitCode: 1, stderr: `${said}\n`, noise: '' })?.error.code).to.equal(code);
      const { outcome } = normalizer.receive({ type: 'result', is_error: true, result: said });
      expect(outcome.error.code).to.equal(code ?? 'vendor');
    });
});
