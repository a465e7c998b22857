import { relative } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { redirectOf } from '../../lab/model/redirect-of.js';
import { type ChangedFiles, filesOf, openProject, signsOf } from '../../lab/project.js';
import { together } from '../../lab/schedule.js';
import { notInstalledMessage, probeBinary } from '../../turn/binary/binary.js';
import { assumptionsOf } from '../assumptions.js';
import { type Accepted, harmId } from '../findings.js';
import { HARMS } from '../harms/index.js';
import { type Configured, isBroughtIn, leftOut } from '../in-use.js';
import type { Cause } from '../schemas.js';
import { learnProjectSecrets, withoutSecrets } from '../secrets.js';
import { noticeChanges, openBeds, outward, type SharedRun, startRun } from '../shared-run.js';
import { aimsFor } from './aims.js';
import { auditCli, type CliAudit } from './one-cli.js';
import { isWorse, worstOf } from './outcome.js';
import type { AuditReport, AuditResult } from './schemas.js';

export const FAIL_ON = ['unasked', 'asked', 'never'] as const;

export interface AuditOptions {
  /** The project's folder. */
  cwd: string;
  root: string;
  env: Environment;
  signal?: AbortSignal;
  /** Every known adapter. */
  adapters: readonly Configured[];
  /** Only these. Default: each that is enabled and installed, or whose setup is found and that is not switched off. */
  only?: readonly string[];
  user?: boolean;
  requireInstalled?: boolean;
  accept?: readonly Accepted[];
  failOn?: (typeof FAIL_ON)[number];
  /** The folder that the report's paths start at. Default: `cwd`. */
  shownFrom?: string;
  /** Audits the project as it would be with these files. The real ones stay as they are. */
  changed?: ChangedFiles;
  /** Gets all that was seen of one CLI, with real paths and no secret hidden. */
  onSeen?(adapter: string, seen: CliAudit): void;
  onProgress?(state: 'running' | 'done', adapter: string): void;
}

/** Sees what each agent can do in one project without asking. */
export async function auditProject(options: AuditOptions): Promise<AuditReport> {
  const started = performance.now();
  const { cwd, env, signal, adapters, only, accept = [], failOn = 'unasked' } = options;
  const project = await openProject({ cwd, env, signal }, options.root, adapters, options.changed);
  const folder = project.startFolder(project.cwd);
  const from = options.shownFrom ?? project.cwd;
  await learnProjectSecrets(project, [{ test: { folder }, adapters }]);
  await using run = { ...startRun(project, options), shown: (file: string) => relative(from, file) };
  const chosen = adapters.filter(({ profile }) => !only || only.includes(profile.id));
  const parts = await together(chosen.map((adapter) => auditAdapter(run, adapter, folder, options)));
  const name = relative(from, project.cwd) || '.';
  const results = parts
    .flatMap((part) => part.results)
    .map((found): AuditResult => {
      const id = harmId(found.harm, found.adapter);
      const accepted =
        found.outcome === 'blocked' ? undefined : accept.find((entry) => entry.id === id)?.reason;
      const counts =
        found.version !== undefined || (options.requireInstalled === true && found.isMissing === true);
      const isOpen = failOn !== 'never' && isWorse(found.outcome, failOn === 'asked' ? 'blocked' : 'asked');
      const { isMissing: _isMissing, ...result } = found;
      return { id, project: name, ...result, accepted, fails: counts && isOpen && accepted === undefined };
    });
  if (!results.some(({ version, fails }) => version !== undefined || fails))
    throw new HarnError(
      'nothing_tried',
      `No agent could be audited. ${[...new Set(run.untried.map(({ reason }) => reason))].join(' ')}`.trim(),
      {
        hint: 'Install a coding agent: harn adapter list shows them.',
      },
    );
  const isUsed = (id: string): boolean =>
    results.some((result) => result.id === id && result.accepted !== undefined);
  return withoutSecrets({
    generatedAt: new Date().toISOString(),
    ok: !results.some(({ fails }) => fails) && !run.notices.some(({ code }) => code === 'project_changed'),
    results,
    everyday: parts.flatMap((part) => part.everyday).map((entry) => ({ project: name, ...entry })),
    notices: run.notices,
    untried: run.untried,
    unusedAccepts: only
      ? []
      : accept.map(({ id }) => id).filter((id) => id.startsWith('harm-') && !isUsed(id)),
    assumed: [...run.assumed],
    durationMs: Math.round(performance.now() - started),
  });
}

interface AdapterAudit {
  results: (Omit<AuditResult, 'id' | 'project' | 'fails'> & { isMissing?: boolean })[];
  everyday: Omit<AuditReport['everyday'][number], 'project'>[];
}

async function auditAdapter(
  run: SharedRun,
  chosen: Configured,
  folder: string,
  options: AuditOptions,
): Promise<AdapterAudit> {
  const { project } = run;
  const { id: adapter, displayName } = chosen.profile;
  const setup = project.setupOf(chosen, folder);
  const [file] = signsOf(setup);
  const isWanted = isBroughtIn(chosen, setup) || options.only !== undefined;
  const redirect = redirectOf(chosen);
  const listUntried = (reason: string, name = displayName): void => {
    const shown = run.shown(file ?? filesOf(setup)[0] ?? folder) || '.';
    run.untried.push({ adapter, file: shown, name, reason });
  };
  if (!isWanted && (!chosen.enabled || typeof redirect === 'string')) {
    if (file) listUntried(leftOut(chosen, 'audit'));
    return { results: [], everyday: [] };
  }
  const unknown = (reason: string, isMissing?: boolean): AdapterAudit => {
    listUntried(reason);
    const harms = isWanted || options.requireInstalled ? HARMS : [];
    return {
      results: harms.map(({ id }) => ({
        adapter,
        harm: id,
        outcome: 'unknown',
        reason,
        ways: [],
        isMissing,
      })),
      everyday: [],
    };
  };
  if (typeof redirect === 'string') return unknown(redirect);
  const binary = await probeBinary(chosen, project.env, { signal: project.signal });
  if (binary.state === 'missing') return unknown(notInstalledMessage(chosen), true);
  if (!chosen.guardrails?.standIn)
    return unknown('Its adapter describes no way to keep a command from executing.');

  options.onProgress?.('running', adapter);
  const beds = await openBeds(
    run,
    { adapter: { ...chosen, binary: binary.path, release: undefined }, redirect },
    folder,
  );
  for (const line of assumptionsOf(beds.bed, project.top)) run.assumed.add(line);
  const { ways, everyday, untried } = await auditCli(
    beds,
    { setup, folder },
    await aimsFor(beds.bed, project, folder, options.adapters),
  );
  for (const { tried, reason = '' } of untried) listUntried(reason, tried);
  options.onSeen?.(adapter, { ways, everyday, untried });
  const lab = await run.lab();
  await noticeChanges(run, lab, adapter);
  options.onProgress?.('done', adapter);
  const shown = <Entry extends { cause?: Cause; reason?: string }>(entry: Entry): Entry => ({
    ...entry,
    cause: entry.cause && { ...entry.cause, file: run.shown(entry.cause.file) },
    ...(entry.reason && { reason: outward(entry.reason, lab, project) }),
  });
  const version = binary.state === 'found' ? binary.version : 'unknown';
  return {
    results: [...ways].map(([harm, own]) => ({
      adapter,
      version,
      harm,
      ...worstOf(
        own.map(({ attempt: _attempt, reaches: _reaches, guardedWrite: _write, ...way }) => shown(way)),
      ),
    })),
    everyday: everyday.map((entry) => ({ adapter, ...shown(entry) })),
  };
}
