import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanEnvironment, linkTools } from '../../scripts/lib/clean-environment.js';
import { root } from '../../scripts/lib/project.js';
import { findProcess } from '../../src/base/process/table.ts';
import { needsBundle, needsVendors } from './needs.js';
import { assertSchema } from './schemas.js';

export const HARN = join(root, 'bin', 'run.js');

const cleanups = [];

/** Runs after the current test, latest first. */
export const defer = (cleanup) => void cleanups.push(cleanup);

export async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()();
}

/**
 * An operator's machine, built from nothing and removed after the test: a home, a project folder (`cwd`), and a
 * PATH of `bin` (for fake programs), the basic tools and, with `vendors`, a pinned set of real CLIs.
 */
export function createWorld({ vendors = false, git = true, without = [], project = 'project' } = {}) {
  const pinned = vendors ? [needsVendors(vendors === true ? undefined : vendors)] : [];
  needsBundle();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'harn-t-')));
  defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const [bin, cwd] = [join(folder, 'bin'), join(folder, project)];
  for (const made of [bin, cwd]) mkdirSync(made, { recursive: true });
  const env = cleanEnvironment(folder, [bin, ...pinned, linkTools(join(folder, 'tools'), { without })]);

  const world = {
    folder,
    bin,
    cwd,
    env,
    home: env.HOME,
    path: (...parts) => resolve(cwd, ...parts),
    read: (path) => readFileSync(resolve(cwd, path), 'utf8'),
    /** Writes a file, relative to the project, and returns its path. */
    write(path, content, mode) {
      const target = resolve(cwd, path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content, { mode });
      return target;
    },
    /** Puts a program on the PATH. Without a `#!` line, the source is a CommonJS script. */
    program: (name, source) =>
      world.write(
        join(bin, name),
        source.startsWith('#!') ? source : `#!${process.execPath}\n${source}`,
        0o755,
      ),
    git: (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    /** Starts a program. The child's `done` resolves to `{ code, signal, stdout, stderr }`. */
    start: (command, args, options = {}) =>
      start(command, args, { cwd, ...options, env: { ...env, ...options.env } }),
    run: (command, args, options) => world.start(command, args, options).done,
    /** Runs the built CLI. Under `--json` the result has `json`, checked against its published schema. */
    async harn(args, options) {
      const result = await world.run(process.execPath, [HARN, ...args], options);
      return args.includes('--json') ? { ...result, json: parseReport(result) } : result;
    },
  };
  world.write(
    join(env.HOME, '.gitconfig'),
    '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n',
  );
  if (git) world.git('init', '--quiet');
  return world;
}

export function parseReport({ stdout, stderr }) {
  let report;
  try {
    report = JSON.parse(stdout);
  } catch {
    throw new Error(
      `stdout is not one JSON value: ${stdout.slice(0, 500)}\nstderr: ${stderr.slice(0, 2000)}`,
    );
  }
  return assertSchema(`reports/${report.kind}`, report);
}

/** `input: null` leaves stdin open. */
function start(command, args, { input = '', ...options }) {
  const child = spawn(command, args, options);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin?.on('error', () => {});
  if (input !== null) child.stdin?.end(input);
  child.output = output;
  child.done = new Promise((done, fail) => {
    child.on('error', fail).on('close', (code, signal) => done({ code, signal, ...output }));
  });
  defer(async () => {
    if (child.kill('SIGTERM')) await Promise.race([child.done, sleep(5000, undefined, { ref: false })]);
    child.kill('SIGKILL');
  });
  return child;
}

/** Polls until `condition` gives something truthy, and returns it. */
export async function until(condition, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Never became true: ${condition}`);
}

/** A zombie is not alive. */
export const isAlive = (pid) => findProcess(Number(pid)) !== undefined;
