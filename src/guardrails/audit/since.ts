import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { parseConfig } from '../../base/config/config-file.js';
import { projectConfigPath } from '../../base/config/paths.js';
import type { ConfigFile } from '../../base/config/schemas.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { orUndefined } from '../../base/errors/or-undefined.js';
import { readFilesAt } from '../../base/git/files-at.js';
import type { GitContext } from '../../base/git/git.js';
import { findRepository, type Repository, resolveCommit } from '../../base/git/repository.js';
import { isWithin } from '../../base/paths.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { decodeText, readText } from '../../base/text/read-text.js';
import { withoutSecrets } from '../secrets.js';
import { type AuditOptions, auditProject } from './audit.js';
import { setupAt } from './earlier-setup.js';
import type { AuditReport, AuditSince } from './schemas.js';
import { compareAudits } from './worse.js';

/** The commit that a project is compared with. */
export interface Baseline {
  repository: Repository;
  ref: string;
  commit: string;
}

export async function findBaseline(context: GitContext, ref: string): Promise<Baseline> {
  const repository = await findRepository(context);
  if (!repository)
    throw new HarnError('git', `--since needs a git repository, and ${context.cwd} is in none.`, {
      hint: 'Leave out --since to audit the project as it is.',
    });
  const commit = await resolveCommit(repository, ref);
  if (commit) return { repository, ref, commit };
  if (repository.shallow)
    throw new HarnError('git', `${repository.cwd} is a shallow clone, which has no commit "${ref}".`, {
      hint: 'Fetch it with git fetch --unshallow, or give actions/checkout a fetch-depth of 0.',
    });
  throw new HarnError('git', `The repository at ${repository.cwd} has no commit "${ref}".`, {
    hint: 'Give --since a branch, a tag or a commit, such as origin/main.',
  });
}

/** Audits a project as it is and with the setup that it had at a commit, and fails only on what got worse. */
export async function auditSince(given: AuditOptions, baseline: Baseline): Promise<AuditReport> {
  const started = performance.now();
  const { repository, ref, commit } = baseline;
  const cwd = realpathSync(given.cwd);
  const shown = (path: string): string => relative(given.shownFrom ?? cwd, path) || '.';
  const { changed, unread, adapters: withSetup } = await setupAt(repository, commit, cwd, given.adapters);
  const config = await configChange(given, baseline);
  const isOff = (id: string, when: 'before' | 'now'): boolean =>
    config?.[when]?.adapters?.[id]?.enabled === false;
  // Neither removing an agent's whole setup nor switching it off may take that agent out of the change's own audit.
  const adapters = given.adapters.map((adapter) => {
    const { id } = adapter.profile;
    const staysOff = adapter.isSwitchedOff && (isOff(id, 'before') || !isOff(id, 'now'));
    return withSetup.has(id) && !staysOff ? { ...adapter, enabled: true, isSwitchedOff: false } : adapter;
  });
  const options = { ...given, adapters };
  const later = await auditProject(options);
  const onProgress: AuditOptions['onProgress'] = (state, id) => given.onProgress?.(state, `${id} at ${ref}`);
  const earlier = changed.size > 0 ? await auditProject({ ...options, changed, onProgress }) : later;
  const report = compareAudits(earlier, later, options);
  const since: AuditSince = {
    project: shown(cwd),
    ref,
    commit,
    changed: [...changed.keys()].map(shown).sort(),
    notCompared: [...new Set(unread)].map(shown).sort(),
    newAccepts: newAccepts(given, config).map((entry) => ({ ...entry, file: shown(entry.file) })),
  };
  return { ...report, since: [withoutSecrets(since)], durationMs: Math.round(performance.now() - started) };
}

interface ConfigChange {
  file: string;
  text: string;
  before?: ConfigFile;
  now?: ConfigFile;
}

/** The project's config at the commit and now. One that is broken says nothing. */
async function configChange(
  { root }: AuditOptions,
  { repository, commit }: Baseline,
): Promise<ConfigChange | undefined> {
  const file = projectConfigPath(realpathSync(root));
  const text = isWithin(file, [repository.cwd]) ? await readText(file, 'config') : undefined;
  if (text === undefined) return undefined;
  const name = relative(repository.cwd, file);
  const bytes = (await readFilesAt(repository, [commit], [name]))(commit).get(name);
  const before = bytes && orUndefined(() => parseConfig(decodeText(bytes(), file, 'config'), file).config);
  return { file, text, before, now: orUndefined(() => parseConfig(text, file).config) };
}

function newAccepts({ accept = [] }: AuditOptions, config?: ConfigChange): AuditSince['newAccepts'] {
  if (accept.length === 0 || !config) return [];
  const { file, text, before } = config;
  const { lineOf } = parseJsonc(text, file, 'config');
  return accept.flatMap(({ id, reason }, at) =>
    before?.accept?.some((entry) => entry.id === id)
      ? []
      : { id, reason, file, line: lineOf(['accept', at]) },
  );
}
