import { expect } from 'chai';
import sinon from 'sinon';
import { cursor } from '../../src/public/adapters.ts';
import { runTurn } from '../../src/public/index.ts';
import { startWatchdog } from '../../src/turn/running/watchdog.ts';
import { rejection } from '../support/model.js';
import { defer } from '../support/world.js';

describe('a turn', () => {
  it('has 30 minutes by default, and 15 of silence', () => {
    const clock = sinon.useFakeTimers();
    defer(() => clock.restore());
    const stops = [];
    startWatchdog({}, ({ code }) => stops.push([code, clock.now / 60_000]));
    clock.tick(31 * 60_000);
    expect(stops).to.eql([
      ['stalled', 15],
      ['timeout', 30],
    ]);
  });
});

describe("a plugin's faults in a turn", () => {
  it('a malformed plan is refused, naming the adapter', async () => {
    const error = await rejection(runTurn({ ...cursor, plan: () => ({ args: 'x' }) }, { prompt: 'Go.' }));
    expect(error.code).to.equal('invalid_adapter');
    expect(error.message).to.include('cursor').and.include('args');
  });
});
