import { projectConfigPath } from '../../base/config/paths.js';
import type { Settings } from '../../base/config/settings.js';
import { HarnError } from '../../base/errors/harn-error.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { withRelease } from '../../catalog/releases/choose.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { packageOf } from '../../catalog/releases/npm.js';
import { compareVersions, resolveRelease } from '../../catalog/releases/versions.js';
import { auditCheck } from '../checks/audit.js';
import type { ProjectOptions } from '../checks/check.js';
import { hasTests, testCheck } from '../checks/tests.js';
import { type DiffOptions, diffBuilds } from '../diff/diff.js';
import { findPin, movePin } from './pin-file.js';
import type { UpgradeReport } from './schemas.js';

export interface UpgradeOptions extends InstallOptions, DiffOptions {
  project: ProjectOptions;
  settings: Settings;
  /** A version or a tag. Default: `latest`, unless the pin is already past it. */
  candidate?: string;
  dryRun?: boolean;
  /** Whether a harm that got worse holds the pin too. */
  audit?: boolean;
}

/** Compares the pinned release with a candidate, and moves the pin if something was compared and nothing broke. */
export async function upgrade(adapter: RegisteredAdapter, options: UpgradeOptions): Promise<UpgradeReport> {
  const { project, settings, candidate, dryRun } = options;
  const { id } = adapter.profile;
  const checks = (await hasTests(project, id)) ? [testCheck(project)] : [];
  if (options.audit) checks.push(auditCheck(project));
  packageOf(adapter);
  const pin = await findPin(settings, id);
  if (!pin) {
    throw new HarnError('config', `No release of ${id} is pinned, so there is none to upgrade from.`, {
      hint: `Put { "adapters": { "${id}": { "release": "<version>" } } } in ${projectConfigPath(settings.root)}`,
    });
  }
  const to = await resolveRelease(adapter, candidate ?? 'latest', options);
  const head = { adapter: id, from: pin.version, to, file: pin.file };
  if (to === pin.version || (candidate === undefined && compareVersions(to, pin.version) < 0))
    return { ...head, outcome: 'up_to_date' };

  // The candidate goes first, so that a mistyped version costs no download.
  const newer = await withRelease(adapter, to, options);
  const from = await withRelease(adapter, pin.version, options);
  const diff = await diffBuilds({ from, to: newer }, { ...options, checks });
  if (!diff.ok) return { ...head, outcome: 'held', diff };
  if (dryRun) return { ...head, outcome: 'would_move', diff };
  options.signal?.throwIfAborted();
  await movePin(pin, to);
  return { ...head, outcome: 'moved', diff };
}
