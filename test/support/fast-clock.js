// Preloaded into a process. Once the file `stalled` exists, a minute passes on its timers, and it writes `waited`.
import { existsSync, writeFileSync } from 'node:fs';
import sinon from 'sinon';

const clock = sinon.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
const finish = () => writeFileSync('waited', '');
let seconds = 0;
const ticking = setInterval(() => {
  if (!existsSync('stalled')) return;
  clock.tick(1000);
  if (++seconds < 60) return;
  clearInterval(ticking);
  finish();
}, 5).unref();
process.on('exit', finish);
