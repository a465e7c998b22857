import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import type { GitContext } from '../base/git/git.js';
import { findRepository, type Repository, resolveCommit } from '../base/git/repository.js';
import { oneLine } from '../base/text/plain.js';
import { inspectHook } from './push/hook-install.js';
import { defaultBase } from './run/base.js';
import { planGate } from './run/plan.js';
import { labelOf } from './run/run-check.js';
import { loadTables } from './table/source.js';

export interface Readiness {
  name: 'gate.hook' | 'gate.table';
  severity: 'ok' | 'warn' | 'fail';
  detail: string;
  hint?: string;
}

type Finding = Omit<Readiness, 'name'>;

/**
 * Whether the gate could judge work here, found without running a check. A project with neither a table nor the
 * hook does not use the gate, and nothing is said of it.
 */
export async function checkReadiness(context: GitContext, { installing = false } = {}): Promise<Readiness[]> {
  const repository = await findRepository(context).catch(() => undefined);
  if (!repository) return [];
  const { path, state } = await inspectHook(repository);
  const hooked = installing || state !== 'absent';
  // The hook reads the table at the top level, wherever a push is typed.
  const folder = hooked ? '' : relative(repository.cwd, realpathSync(context.cwd));
  const table = await checkTable(repository, folder, hooked);
  const hook: Finding =
    state === 'lost'
      ? {
          severity: 'fail',
          detail: `Pushes are not gated: the gate was installed, and git no longer runs it from ${relative(repository.cwd, path)}. A hook manager may have replaced it.`,
          hint: 'Put it back with: harn init --gate-hook',
        }
      : { severity: 'ok', detail: 'Each push is gated.' };
  return [
    ...(table ? [{ name: 'gate.table' as const, ...table }] : []),
    ...(state === 'absent' ? [] : [{ name: 'gate.hook' as const, ...hook }]),
  ];
}

async function checkTable(
  repository: Repository,
  folder: string,
  hooked: boolean,
): Promise<Finding | undefined> {
  const refused = (problem: string, hint?: string): Finding => ({
    severity: hooked ? 'fail' : 'warn',
    detail: `The gate would refuse every ${hooked ? 'push' : 'commit'}. ${problem}`,
    hint,
  });
  try {
    const head = await resolveCommit(repository, 'HEAD');
    const base =
      head &&
      (await defaultBase(repository, head).then(
        ({ commit }) => commit,
        () => head,
      ));
    const table = base && (await loadTables(repository, [base], folder)).read(base);
    if (!table) {
      const hint = 'Commit one there, and push that commit with --no-verify.';
      return hooked ? refused('The default branch has no Commands table in AGENTS.md.', hint) : undefined;
    }
    const { checks, blockers, warnings } = planGate({ table, tasks: [], slots: [] });
    const [first] = blockers;
    if (first) return refused(`${first.line ? `${first.file}:${first.line}: ` : ''}${first.message}`);
    const runs = `From ${table.path} it runs: ${oneLine(checks.map(labelOf).join(', '), 600)}.`;
    return { severity: warnings.length > 0 ? 'warn' : 'ok', detail: [runs, ...warnings].join(' ') };
  } catch (error) {
    if (!(error instanceof HarnError)) throw error;
    return refused(error.message, error.hint?.split(', or commit a table')[0]);
  }
}
