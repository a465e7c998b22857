import { mkdirSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { createCheckout } from '../../base/git/checkout.js';
import { git } from '../../base/git/git.js';
import { type Repository, requireRepository } from '../../base/git/repository.js';
import { takeSnapshot } from '../../base/git/snapshot.js';
import { run } from '../../base/process/run.js';
import { createTail } from '../../base/process/tail.js';
import type { ProcessIdentity } from '../../base/process/tree.js';
import { requireCommit } from '../agent/isolation.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';

export interface CheckCommand {
  command: string;
  rev?: string;
  timeoutMs?: number;
}

export interface CommandOutcome {
  tree: string;
  exitCode?: number;
  timedOut?: boolean;
  durationMs: number;
  output: string;
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const MAX_OUTPUT_BYTES = 256 * 1024;

/** What a check of this revision would run on now. */
export async function findSubject(
  { place: { cwd, env }, state, signal }: Pick<Leg, 'place' | 'state' | 'signal'>,
  rev?: string,
): Promise<{ repository: Repository; commit: string; tree: string }> {
  const repository = await requireRepository({ cwd, env, signal });
  const owner = lastLeg(state).start.tag;
  const commit = rev ? await requireCommit(repository, rev) : (await takeSnapshot(repository, owner)).commit;
  return { repository, commit, tree: await git(repository, ['rev-parse', `${commit}^{tree}`]) };
}

/** Runs a command in a clean checkout, in the folder that corresponds to the run's. */
export async function runInCheckout(
  leg: Pick<Leg, 'place' | 'state' | 'signal'>,
  { command, rev, timeoutMs = DEFAULT_TIMEOUT_MS }: CheckCommand,
  onStart: (identity: ProcessIdentity) => void,
): Promise<CommandOutcome> {
  const { signal } = leg;
  const { repository, commit, tree } = await findSubject(leg, rev);
  const checkout = await createCheckout(repository, commit, { owner: lastLeg(leg.state).start.tag });
  try {
    const cwd = join(checkout.path, relative(repository.cwd, realpathSync(leg.place.cwd)));
    mkdirSync(cwd, { recursive: true });
    const tail = createTail(MAX_OUTPUT_BYTES);
    const ended = await run('/bin/sh', ['-c', command], {
      ...{ cwd, signal, timeoutMs, onStart, onOutput: tail.add, maxBytes: 1, sweep: true, redacts: true },
      env: { ...checkout.env, PWD: cwd },
    });
    signal.throwIfAborted();
    if (ended.spawnError) throw new HarnError('io', `Cannot start the check: ${ended.spawnError}`);
    // The output often goes to an agent, which must look in the work tree and not in a folder that is gone.
    const output = tail.text().replaceAll(checkout.path, () => repository.cwd);
    const { exitCode, timedOut, durationMs } = ended;
    if (!timedOut) return { tree, exitCode, durationMs, output };
    return {
      tree,
      timedOut,
      durationMs,
      output: `${output}\nThe command was ended after ${timeoutMs} ms.\n`,
    };
  } finally {
    await checkout.remove();
  }
}
