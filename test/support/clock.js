import sinon from 'sinon';
import { startTappedTurn } from '../../src/turn/turn.ts';
import { defer, until } from './world.js';

/** Lets the test move this process's timers ahead with `tick(ms)`. Otherwise they run at their usual pace. */
export function controlClock() {
  const clock = sinon.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout'],
    shouldAdvanceTime: true,
    shouldClearNativeTimers: true,
  });
  defer(() => clock.restore());
  return clock;
}

/** Starts a turn. `hasPrinted(text, times)` resolves once harn has read that many lines that hold the text. */
export async function startObservedTurn(adapter, options) {
  const lines = [];
  const onOutput = (line) => lines.push(JSON.stringify(line));
  const { result } = await startTappedTurn(adapter, options, { onOutput });
  const hasPrinted = (text, times = 1) =>
    until(() => lines.filter((line) => line.includes(text)).length >= times);
  return { result, hasPrinted };
}
