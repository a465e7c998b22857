import { expect } from 'chai';
import fc from 'fast-check';
import { codex } from '../../src/public/adapters.ts';
import { conclude } from '../../src/turn/running/conclude.ts';
import { createExchange } from '../../src/turn/running/exchange.ts';

describe("a result's calls", () => {
  it('are never left running, nor denied or unfinished without a warning, whatever the adapter reports', () => {
    const call = fc.record({
      id: fc.constantFrom('a', 'b', 'c', 'd'),
      status: fc.constantFrom('running', 'completed', 'failed', 'denied'),
      deniedBy: fc.constantFrom(undefined, 'policy', 'rule', 'hook', 'sandbox', 'approval'),
    });
    const property = fc.property(fc.array(call), (calls) => {
      const events = calls.map((each) => ({ type: 'tool', name: `tool-${each.id}`, kind: 'shell', ...each }));
      const normalizer = { receive: () => ({ events, outcome: { text: 'Done.' } }) };
      const exchange = createExchange(normalizer, { send() {}, emit() {} });
      exchange.line('{}');
      const ending = { process: 'ended', exitCode: 0, stderr: '', durationMs: 0 };
      const { tools = [], warnings } = conclude(codex.profile, exchange, ending);
      const last = [...new Map(events.map((event) => [event.id, event])).values()];
      expect(tools.map(({ name, status }) => ({ status, warned: warnings.join().includes(name) }))).to.eql(
        last.map(({ status }) => ({
          status: status === 'running' ? 'failed' : status,
          warned: status === 'running' || status === 'denied',
        })),
      );
    });
    fc.assert(property, { seed: 15, numRuns: 300 });
  });
});
