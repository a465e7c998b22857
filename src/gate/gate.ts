import type { Checkout } from '../base/git/checkout.js';
import type { GitContext } from '../base/git/git.js';
import { type Repository, requireRepository } from '../base/git/repository.js';
import { withCheckout } from '../base/git/with-checkout.js';
import { requireCommit } from './run/base.js';
import type { ExecuteOptions } from './run/execute.js';
import type { GateReport } from './schemas.js';

export interface GateOptions extends GitContext, Omit<ExecuteOptions, 'finalBlockers'> {
  taskFile?: string;
  rev?: string;
  base?: string;
  slots?: readonly string[];
}

export type PromoteOptions = Omit<GateOptions, 'rev'> & { taskFile: string };

/** A commit whose checkout is under way. */
export interface Target {
  repository: Repository;
  revision: string;
  checkout: Promise<Checkout>;
}

export function runGate(options: GateOptions): Promise<GateReport> {
  return atRevision(options, async (target) => (await import('./run/run.js')).run(target, options));
}

/** Runs the gate on HEAD, and only on a pass sets the task's status. */
export function promoteTask(options: PromoteOptions): Promise<GateReport> {
  return atRevision(options, async (target) => (await import('./task/promote.js')).promote(target, options));
}

/** The checkout starts first: loading the parsers and reading the table then cost no time of their own. */
async function atRevision(
  options: GateOptions,
  work: (target: Target) => Promise<GateReport>,
): Promise<GateReport> {
  const repository = await requireRepository(options);
  const revision = await requireCommit(repository, options.rev ?? 'HEAD', '--rev');
  return withCheckout(repository, revision, (checkout) => work({ repository, revision, checkout }));
}
