import { type Repository, short } from '../../base/git/repository.js';
import { isSameConfig, isSameTable, loadTables, noTableError, type Table } from '../table/source.js';
import type { Task } from '../task/task.js';
import type { Base } from './base.js';
import { type Plan, planGate } from './plan.js';

/** What is to be gated. */
export interface Subject {
  repository: Repository;
  /** From the top level. The nearest table at or above it applies. */
  folder: string;
  revision: string;
  base: Base;
  tasks: readonly Task[];
  slots: readonly string[];
}

export interface PreparedGate extends Subject {
  table: Table;
  plan: Plan;
}

/** Reads the table from the base, so that the work cannot rebind its own checks, and plans the run. Writes nothing. */
export async function prepareGate(subject: Subject): Promise<PreparedGate> {
  const { repository, folder, revision, base, tasks, slots } = subject;
  const others = [revision, base.branch?.commit ?? base.commit];
  const tables = await loadTables(repository, [base.commit, ...others], folder);
  const table = tables.read(base.commit);
  const [inWork, atTip] = others.map((commit) => (commit === base.commit ? undefined : tables.peek(commit)));
  if (!table) throw noTableError(base.commit, atTip ? base.branch?.commit : inWork && revision);

  const plan = planGate({ table, tasks, slots });

  if (revision === base.commit) {
    plan.warnings.push(
      `The base and the revision are the same commit, ${short(revision)}, so the work chose its own checks.`,
    );
  } else if (!isSameTable(table, inWork)) {
    plan.warnings.push(
      `The work changed the Commands table. The gate used ${table.path} from the base, ${short(base.commit)}.`,
    );
  } else if (!isSameConfig(table, inWork)) {
    plan.warnings.push(
      `The work changed the gate's config. The gate used that of the base, ${short(base.commit)}.`,
    );
  }
  if (atTip && !(isSameTable(table, atTip) && isSameConfig(table, atTip))) {
    plan.warnings.push(
      `${base.branch?.name} has a newer Commands table than the base. Merge or rebase to be checked by it.`,
    );
  }
  return { ...subject, table, plan };
}
