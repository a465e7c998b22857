import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect } from 'chai';
import { chooseRun } from '../../src/base/store/choose-run.ts';
import { parseDuration } from '../../src/base/text/duration.ts';
import { findTrace } from '../../src/gate/trace/trace.ts';
import { cursor } from '../../src/public/adapters.ts';
import { prepareTurn } from '../../src/turn/prepare.ts';
import { startWatchdog } from '../../src/turn/running/watchdog.ts';
import { defer } from '../support/world.js';

describe('a time, as people write it', () => {
  const times = {
    '250ms': 250,
    '90s': 90_000,
    '5m': 300_000,
    '1.5h': 5_400_000,
    '1h30m': 5_400_000,
    '2w': 1_209_600_000,
  };
  for (const [text, ms] of Object.entries(times)) it(text, () => expect(parseDuration(text)).to.equal(ms));

  it('is nothing else', () => {
    for (const text of ['', '5', 'm', '-5m', '5 m', '5M', '5mo', '1h30', '1,5h'])
      expect(parseDuration(text), text).to.equal(undefined);
  });
});

describe("a run's id", () => {
  const IDS = ['20260131-142501-9f3a1c', '20260201-090000-9f3a77', '20260130-235959-0b12cd'];
  const choose = (given) => {
    const chosen = chooseRun(
      IDS.map((id) => `/runs/${id}`),
      given,
    );
    return chosen && IDS.indexOf(basename(chosen));
  };
  const meant = {
    [IDS[0]]: 0,
    latest: 1,
    20260130: 2,
    '9f3a1c': 0,
    '0b12': 2,
    142501: 0,
    1: undefined,
    '../x': undefined,
    ffff: undefined,
  };
  for (const [given, at] of Object.entries(meant))
    it(`may be ${given}`, () => expect(choose(given)).to.equal(at));

  it('is refused where it fits several runs, and is never latest where there is none', () => {
    expect(() => choose('9f3a')).to.throw('"9f3a" fits 2 runs.');
    expect(chooseRun([], 'latest')).to.equal(undefined);
  });

  it("names a gate's trace too, and a path stays a path", () => {
    const root = mkdtempSync(join(tmpdir(), 'harn-t-'));
    defer(() => rmSync(root, { recursive: true }));
    const folders = ['20260102T030405Z-1a2b3c', '20260103T030405Z-ffee00'].map((name) =>
      join(root, '.harnery/gate', name),
    );
    for (const folder of folders) mkdirSync(join(folder, 'trace.jsonl'), { recursive: true });
    const found = ['1a2b3c', 'latest', root, 'other.jsonl'].map((given) => findTrace(root, given));
    expect(found).to.eql([...folders, root, 'other.jsonl']);
  });
});

describe('a deadline', () => {
  const expire = (events, options = { timeoutMs: 1 }) =>
    new Promise((resolve) => {
      const watchdog = startWatchdog(options, (failure) => {
        watchdog.cancel();
        resolve(failure);
      });
      events.forEach(watchdog.saw);
    });
  const retry = (message) => ({ type: 'retry', message });

  for (const [said, words, retryable] of [
    ['429 rate_limit', 'that a rate limit refused', true],
    ['Reconnecting... 1/5: unexpected status 503', 'that failed', true],
    ['401 authentication_failed', 'that failed', false],
  ])
    it(`names "${said}", which the vendor was still retrying`, async () => {
      expect(await expire([retry(said)])).to.eql({
        code: 'timeout',
        message: `The turn did not finish within 1 ms. It was still retrying a request ${words}: ${said}`,
        retryable,
      });
    });

  it('names it after a silence too, and not once the model has answered', async () => {
    expect((await expire([retry('429')], { idleTimeoutMs: 1 })).message).to.match(/silent.*rate limit/);
    expect(await expire([retry('429'), { type: 'tool' }])).to.eql({
      code: 'timeout',
      message: 'The turn did not finish within 1 ms.',
    });
  });
});

describe('an attachment', () => {
  it('draws a warning if it is empty', async () => {
    const attachments = [
      { name: 'stdin', text: '\n' },
      { name: 'diff', text: '+a' },
    ];
    const { remarks } = await prepareTurn(cursor, { prompt: 'Go.', attachments, env: { HOME: '/nowhere' } });
    expect(remarks).to.eql([{ type: 'warning', message: 'The attachment "stdin" is empty.' }]);
  });
});
