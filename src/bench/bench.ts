import { findRoot } from '../base/config/paths.js';
import type { Observations } from '../catalog/records/schemas.js';
import { type RecordStatus, type RecordStatuses, readRecordStatuses } from '../catalog/records/status.js';
import { type RegisteredAdapter, type Registry, selectAdapters } from '../catalog/registry/registry.js';
import { DIMENSIONS } from '../sdk/dimensions.js';
import { billingMode } from '../turn/billing.js';
import { type BinaryState, probeBinary } from '../turn/binary/binary.js';
import { binaryCell, contractCell, registrationCell } from './host-rows.js';
import { probeOffline } from './probes.js';
import { type Cell, type Evidence, reconcile } from './reconcile.js';
import { BASES, type BenchReport, type BenchRow, VERDICTS } from './schemas.js';

export interface BenchOptions {
  /** Default: the registry's enabled adapters. */
  ids?: readonly string[];
  /** The folder whose `.harnery/` holds the records. Default: the coordination root of the current folder. */
  root?: string;
  /** Where binaries and the signing key are looked for. Default: this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Chooses the billing mode whose attestations count. */
  subscriptionOnly?: boolean;
}

/** An adapter to check, with what a rehearsal has just learnt of it. */
export interface BenchSubject {
  adapter: RegisteredAdapter;
  binary?: BinaryState;
  /** Observations that were not stored, and the dimensions that they were to cover. */
  fresh?: { observations: Observations; attempted: readonly string[] };
}

/** Checks claims with no credentials and no turn. It launches nothing but `--version`, and writes nothing. */
export async function runBench(registry: Registry, options: BenchOptions = {}): Promise<BenchReport> {
  const subjects = selectAdapters(registry, options.ids).map((adapter) => ({ adapter }));
  return benchSubjects(registry, subjects, options);
}

export async function benchSubjects(
  registry: Registry,
  subjects: BenchSubject[],
  options: BenchOptions,
): Promise<BenchReport> {
  const { env = process.env, root = findRoot(process.cwd(), env) } = options;
  // All binaries are asked first, so that the offline probes run while they start.
  const probing = subjects.map((subject) => ({
    ...subject,
    found: subject.binary ?? probeBinary(subject.adapter, env),
  }));
  await new Promise(setImmediate);
  const checked = await Promise.all(
    probing.map(async ({ adapter, fresh, found }) => {
      const offline = probeOffline(adapter);
      const binary = await found;
      const statuses = await readRecordStatuses(
        { root, env },
        adapter,
        binary,
        billingMode(options.subscriptionOnly),
      );
      return {
        rows: rowsOf({ adapter, fresh }, binary, offline, statuses),
        ignored: ignoredOf(adapter, statuses),
      };
    }),
  );

  const results = checked.flatMap(({ rows }) => rows);
  const tally = <Key extends string>(keys: readonly Key[], field: 'verdict' | 'basis'): Record<Key, number> =>
    Object.fromEntries(
      keys.map((key) => [key, results.filter((row) => row[field] === key).length]),
    ) as Record<Key, number>;
  const summary = tally(VERDICTS, 'verdict');
  return {
    generatedAt: new Date().toISOString(),
    mode: 'offline',
    adapters: subjects.map(({ adapter }) => adapter.profile.id),
    results,
    summary,
    basisSummary: tally(BASES, 'basis'),
    drift: summary.drift > 0,
    skipped: summary.skipped > 0,
    ignoredRecords: checked.flatMap(({ ignored }) => ignored),
    pluginProblems: [...registry.problems],
  };
}

function rowsOf(
  { adapter, fresh }: BenchSubject,
  binary: BinaryState,
  offline: Observations,
  statuses: RecordStatuses,
): BenchRow[] {
  const { profile } = adapter;
  const counted = (status?: RecordStatus): RecordStatus['record'] =>
    status?.current ? status.record : undefined;
  const attestation = counted(statuses.attestation);
  const stored = counted(statuses.rehearsal)?.observations;
  const kept = Object.entries(stored ?? {}).filter(([name]) => !fresh?.attempted.includes(name));
  const rehearsed = fresh ? { ...Object.fromEntries(kept), ...fresh.observations } : stored;

  // A record on this host outranks the adapter's own checks, but every other host has only those.
  const hiddenDrifts = DIMENSIONS.filter((name) => {
    const drifts = (evidence: Evidence): boolean => reconcile(profile, name, evidence).verdict === 'drift';
    const recorded = { attested: attestation?.observations[name], rehearsed: rehearsed?.[name] };
    return drifts({ adapter: offline[name] }) && !drifts({ ...recorded, adapter: offline[name] });
  });

  const cells: [string, Cell][] = [
    ['registration', registrationCell(adapter, hiddenDrifts)],
    ['binary', binaryCell(adapter, binary)],
    ['contract', contractCell(profile, binary, rehearsed)],
    ...DIMENSIONS.map((name): [string, Cell] => {
      const evidence = {
        attested: attestation?.observations[name],
        rehearsed: rehearsed?.[name],
        adapter: offline[name],
      };
      const cell = reconcile(profile, name, evidence);
      if (cell.basis !== 'attested' || !attestation?.endpoint) return [name, cell];
      return [name, { ...cell, note: `${cell.note ?? ''} Attested against a custom endpoint.`.trim() }];
    }),
  ];
  return cells.map(([dimension, { note, ...cell }]) => ({
    adapter: profile.id,
    dimension,
    ...cell,
    ...(note && { note }),
  }));
}

function ignoredOf({ profile }: RegisteredAdapter, statuses: RecordStatuses): BenchReport['ignoredRecords'] {
  return Object.entries(statuses).flatMap(([kind, status]) =>
    status.current ? [] : [{ adapter: profile.id, kind, reason: status.reason }],
  );
}

/** Whether the answer is yes, and so the exit code 0. */
export function benchPasses(report: BenchReport, requireInstalled = false): boolean {
  return (
    report.pluginProblems.length === 0 && !report.results.some((row) => failsBench(row, requireInstalled))
  );
}

export function failsBench({ dimension, verdict }: BenchRow, requireInstalled: boolean): boolean {
  return verdict === 'drift' || (requireInstalled && dimension === 'binary' && verdict !== 'supported');
}
