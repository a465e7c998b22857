import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** Median wall time in ms of each task. Runs are interleaved, after a warm-up, so that load hits all alike. */
export async function race(tasks, runs) {
  const times = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  for (let round = 0; round <= runs; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const started = performance.now();
      await task();
      if (round > 0) times[name].push(performance.now() - started);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** A figure for the time that harn adds, in starts of Node, so that the limit fits a slow machine and a fast one. */
export const addedTime = (name, addedMs, nodeMs, limit, detail) => ({
  name,
  value: addedMs / nodeMs,
  unit: '×',
  limit,
  baseline: `${addedMs.toFixed(0)} ms against ${nodeMs.toFixed(0)} ms for node -e 0${detail ? `; ${detail}` : ''}`,
});

export const startNode = (world) => succeed(world.run(process.execPath, ['-e', '0']));

/** The wall time in ms of one run, which must succeed. */
export async function timed(start) {
  const started = performance.now();
  await succeed(start());
  return performance.now() - started;
}

/** A time means nothing unless the work was done. */
export async function succeed(running, expected = 0) {
  const result = await running;
  if (result.code !== expected)
    throw new Error(`exit ${result.code}: ${result.stderr}${result.stdout.slice(-2000)}`);
  return result;
}

/** Runs Node with `args` in a test world, and gives that process's own peak resident memory in MB. */
export async function peakMb(world, args, options = {}, expected = 0) {
  const file = join(world.folder, 'peak-memory');
  const probe = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS)));`;
  const preload = `data:text/javascript,${encodeURIComponent(probe)}`;
  // A process starts with its parent's size as its peak, so the parent is a shell and not this process.
  const inShell = ['-c', '"$@"; exit', 'sh', process.execPath, '--import', preload, ...args];
  await succeed(world.run('sh', inShell, options), expected);
  return Number(readFileSync(file, 'utf8')) / 1024;
}
