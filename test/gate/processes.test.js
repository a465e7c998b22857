import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { peakMb } from '../../scripts/lib/measure.js';
import { blobPath } from '../../src/base/store/blobs.ts';
import { runCheck } from '../../src/gate/run/run-check.ts';
import { createProject, GENERATIONS, gate, TASK } from '../support/gate.js';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorld, defer, HARN, isAlive, parseReport, until } from '../support/world.js';

/** A project whose test is `script`, in which $PID is a file outside the checkout. */
function withTest(script) {
  const world = createProject({ task: GENERATIONS.A.task });
  const file = join(world.folder, 'pid');
  commit(world, { 'test.sh': `PID="${file}"\n${script}\n` });
  return {
    world,
    pids: () => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []),
  };
}

const lastTrace = (world) => world.path('.harnery/gate', readdirSync(world.path('.harnery/gate')).at(-1));

describe('a check of the gate', () => {
  it('that hangs is ended and fails, even if it then exits 0', async () => {
    const world = createWorld();
    const command = "trap 'exit 0' TERM; sleep 600 & wait";
    const { check } = await runCheck(
      { slot: 'Test', command },
      { cwd: world.cwd, env: world.env, timeoutMs: 300, blobFolder: world.cwd },
    );
    expect(check).to.include({ exitCode: null, endedBy: 'timeout' });
  });

  it('that passes --timeout is recorded, and its children are ended', async () => {
    const { world, pids } = withTest('trap "" TERM; sleep 600 & echo $! > "$PID"; wait');
    const report = await gate(world, 'run', '--timeout', '1500');
    expect(report.codes).to.include('check_failed');
    expect(pids().filter(isAlive)).to.eql([]);
    const { valid, entries } = await gate(world, 'show', report.tracePath);
    expect({ valid, endedBy: entries[2].endedBy }).to.eql({ valid: true, endedBy: 'timeout' });
  });

  for (const start of ['sleep', 'setsid sleep']) {
    it(`that leaves "${start}" running has it ended and recorded`, async () => {
      const { world, pids } = withTest(`${start} 600 & echo $! > "$PID"`);
      const report = await gate(world, 'run');
      expect(pids().map(isAlive)).to.eql([false]);
      expect(report.checks.map((check) => check.leftProcesses)).to.eql([undefined, true]);
      expect(report.warnings.join()).to.include('Test left processes');
    });
  }

  it('that floods 200 MB is recorded whole, while harn stays under 200 MB', async () => {
    const { world } = withTest('yes 0123456789 | head -c 200000000');
    expect(await peakMb(world, [HARN, 'gate', 'run', '--json'])).to.be.below(200);
    const { valid, entries, tracePath } = await gate(world, 'show', lastTrace(world));
    expect(valid).to.equal(true);
    expect(statSync(blobPath(join(dirname(tracePath), 'blobs'), entries[2].output)).size).to.equal(
      200_000_000,
    );
  });

  it('that prints without end is stopped at the limit', async () => {
    const { cwd, env } = createWorld();
    const { check } = await runCheck(
      { slot: 'Test', command: 'yes' },
      { cwd, env, timeoutMs: 60_000, blobFolder: cwd, maxOutputBytes: 1e6 },
    );
    expect(check).to.include({ exitCode: null, endedBy: 'output_limit' });
  });

  it('has both outputs kept in order, bytes that are not text too, and no input to wait for', async () => {
    const { world } = withTest("cat; echo 1; echo 2 >&2; printf '3\\377'");
    const { entries, tracePath } = await gate(world, 'show', (await gate(world, 'run')).tracePath);
    expect(readFileSync(blobPath(join(dirname(tracePath), 'blobs'), entries[2].output), 'latin1')).to.equal(
      '1\n2\n3\xff',
    );
  });

  it('that leaves a folder without permissions leaves no checkout', async () => {
    const { world } = withTest('mkdir -p a/b && touch a/b/c && chmod 000 a/b a');
    expect((await gate(world, 'run')).passed).to.equal(true);
    expect(readdirSync(world.env.TMPDIR)).to.eql([]);
  });
});

describe('a gate that is stopped', () => {
  async function startHanging() {
    const { world, pids } = withTest('git checkout -b stray; echo $$ > "$PID"; exec sleep 600');
    world.write('feature.txt', 'staged');
    world.git('add', 'feature.txt');
    const before = fingerprint(world);
    const child = world.start(process.execPath, [HARN, 'gate', 'promote', TASK, '--json']);
    const pid = await until(() => pids()[0]);
    return { world, child, pid, before };
  }

  for (const [signal, code] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    it(`by ${signal} leaves no checkout or process, a closed trace, and the repository as it was`, async () => {
      const { world, child, pid, before } = await startHanging();
      child.kill(signal);
      const result = await child.done;
      const report = parseReport(result);
      expect({ code: result.code, blockers: report.blockers.map((blocker) => blocker.code) }).to.eql({
        code,
        blockers: ['interrupted'],
      });
      expect({ alive: isAlive(pid), temporaryFiles: readdirSync(world.env.TMPDIR) }).to.eql({
        alive: false,
        temporaryFiles: [],
      });
      expect({ repository: fingerprint(world), task: world.read(TASK) }).to.eql({
        repository: before,
        task: GENERATIONS.A.task,
      });
      expect(await gate(world, 'verify', report.tracePath)).to.include({ valid: true, passed: false });
    });
  }

  it('while it makes the checkout leaves nothing either', async () => {
    const world = createProject({ work: { '.gitattributes': 'feature.txt filter=slow\n' } });
    const file = join(world.folder, 'pid');
    world.git('config', '--global', 'filter.slow.smudge', `echo $$ > "${file}"; exec sleep 600`);
    const child = world.start(process.execPath, [HARN, 'gate', 'run', '--json']);
    const pid = await until(() => existsSync(file) && readFileSync(file, 'utf8').trim());
    child.kill('SIGINT');
    const result = await child.done;
    expect({ code: result.code, errorCode: parseReport(result).error.code }).to.eql({
      code: 130,
      errorCode: 'interrupted',
    });
    expect({ alive: isAlive(pid), temporaryFiles: readdirSync(world.env.TMPDIR) }).to.eql({
      alive: false,
      temporaryFiles: [],
    });
  });

  it('by SIGKILL leaves the repository as it was, and a trace that does not verify', async () => {
    const { world, child, pid, before } = await startHanging();
    defer(() => process.kill(Number(pid), 'SIGKILL'));
    child.kill('SIGKILL');
    await child.done;
    expect(fingerprint(world)).to.eql(before);
    expect((await gate(world, 'verify', lastTrace(world))).problem).to.include({
      code: 'truncated',
      line: 3,
    });
  });
});
