import { dirname, join } from 'node:path';
import type { Checkout } from '../../base/git/checkout.js';
import { ensureKey } from '../../base/store/key.js';
import type { Blocker, GateReport } from '../schemas.js';
import { blobFolderOf, openTrace } from '../trace/trace.js';
import type { PlannedCheck } from './plan.js';
import type { PreparedGate } from './prepare.js';
import { blockerOf, labelOf, runCheck } from './run-check.js';

export interface ExecuteOptions {
  /** The coordination root, under which the trace is written. */
  root: string;
  /** For each check. Default 30 minutes. */
  timeoutMs?: number;
  /** Told when a check starts. */
  onCheck?: (check: PlannedCheck) => void;
  /** Asked after the last check, so that what it finds is part of the sealed verdict. */
  finalBlockers?: () => Promise<Blocker[]>;
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;

/** Runs every planned check in one clean checkout, and seals the trace. An abort closes the trace as blocked. */
export async function executeGate(
  gate: PreparedGate,
  pending: Promise<Checkout>,
  options: ExecuteOptions,
): Promise<GateReport> {
  const { repository, revision, table, plan } = gate;
  const { signal } = repository;
  const { root, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const subject = {
    revision,
    base: gate.base.commit,
    table: { path: table.path, digest: table.digest },
    tasks: gate.tasks.map(({ file, digest }) => ({ path: file, digest })),
  };
  const key = await ensureKey(repository.env);
  const checkout = await pending;
  const trace = await openTrace(root, key);
  try {
    trace.append({ type: 'start', schemaVersion: 1, startedAt: new Date().toISOString(), ...subject });
    const cwd = join(checkout.path, dirname(table.path));
    const settings = { cwd, env: checkout.env, signal, timeoutMs, blobFolder: blobFolderOf(trace.path) };
    const checks: GateReport['checks'] = [];
    for (const planned of plan.checks) {
      if (signal?.aborted) break;
      options.onCheck?.(planned);
      const { check, output, tail } = await runCheck(planned, settings);
      trace.append({ type: 'check', ...check, output });
      checks.push(check.exitCode === 0 ? check : { ...check, outputTail: tail });
    }

    const final = await options.finalBlockers?.().catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    });
    const blockers = [
      ...checks.flatMap((check) => blockerOf(check) ?? []),
      ...plan.blockers,
      ...(final ?? []),
    ];
    if (signal?.aborted) blockers.push({ code: 'interrupted', message: 'The gate was interrupted.' });
    const untidy = checks.filter((check) => check.leftProcesses);
    const warnings = [
      ...plan.warnings,
      ...untidy.map((check) => `${labelOf(check)} left processes running, which harn ended.`),
    ];
    const passed = blockers.length === 0;
    const findings = { ...capped(blockers, plan.selfAttested), warnings };
    const { digest } = trace.append({
      type: 'verdict',
      finishedAt: new Date().toISOString(),
      passed,
      ...findings,
    });
    return {
      passed,
      ...subject,
      checks,
      notRun: plan.notRun,
      ...findings,
      tracePath: trace.path,
      traceDigest: digest,
    };
  } finally {
    await trace.close();
  }
}

const MAX_LISTED = 1000;

/** A task of 4 MiB can hold more findings than a line of the trace, or any reader. Each code stays represented. */
function capped(blockers: Blocker[], selfAttested: string[]): Pick<GateReport, 'blockers' | 'selfAttested'> {
  const counts = new Map<string, number>();
  const listed = blockers.filter(({ code }) => {
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= MAX_LISTED;
  });
  const more = (count: number): string[] => (count > MAX_LISTED ? [`And ${count - MAX_LISTED} more.`] : []);
  return {
    blockers: [
      ...listed,
      ...[...counts].flatMap(([code, count]) => more(count).map((message) => ({ code, message }))),
    ],
    selfAttested: [...selfAttested.slice(0, MAX_LISTED), ...more(selfAttested.length)],
  };
}
