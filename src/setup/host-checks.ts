import coerce from 'semver/functions/coerce.js';
import gte from 'semver/functions/gte.js';
import { loadSettings, type Settings } from '../base/config/settings.js';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { type GitContext, git } from '../base/git/git.js';
import { canReadTable } from '../base/process/table.js';
import { readKey } from '../base/store/key.js';
import { oneLine } from '../base/text/plain.js';
import type { Registry } from '../catalog/registry/registry.js';
import { openLab } from '../lab/lab.js';
import type { DoctorCheck } from './schemas.js';

/** A check's result, before it is named. */
export type Finding = Omit<DoctorCheck, 'name'>;

const OLDEST = { node: '20.19.0', git: '2.31.0' };

export const ok = (detail: string): Finding => ({ severity: 'ok', detail });
export const warn = (detail: string, hint?: string): Finding => ({ severity: 'warn', detail, hint });
export const fail = (detail: string, hint?: string): Finding => ({ severity: 'fail', detail, hint });

export function failureOf(error: unknown): Finding {
  return fail(oneLine(messageOf(error), 600), error instanceof HarnError ? error.hint : undefined);
}

export function checkNode(version: string): Finding {
  return gte(coerce(version) ?? '0.0.0', OLDEST.node)
    ? ok(`Version ${version}.`)
    : fail(`Version ${version} is too old.`, `Install Node ${OLDEST.node} or later.`);
}

export const checkProcessTable = (): Finding =>
  canReadTable()
    ? ok('The process table can be read.')
    : warn(
        "The process table cannot be read, so harn can end a CLI's own process group but nothing that has left it.",
        'On macOS, run harn where /bin/ps is permitted.',
      );

const LAB_WAYS = {
  overlay: 'A CLI sees an overlay of the project, and the rest of the machine read-only.',
  bind: 'A CLI sees a copy of the project at its own path, and the rest of the machine read-only. No overlay can be mounted here, so the time grows with the project.',
};

export async function checkLab(context: GitContext): Promise<Finding> {
  await using lab = await openLab({ env: context.env });
  if (lab.way !== 'copy') return ok(LAB_WAYS[lab.way]);
  const remedy = context.env.HARN_LAB
    ? 'unset HARN_LAB'
    : 'run harn on Linux with util-linux 2.35 or later, where unshare or bubblewrap may make a user namespace. A container needs the right to, and Ubuntu an AppArmor profile for bwrap';
  return warn(
    `A CLI works in a copy of the project in another folder, since ${lab.whyCopy}. Hooks can write to the rest of the machine.`,
    `To make the machine read-only for them, ${remedy}.`,
  );
}

/** Only a warning: turns, the bench and attestations need no git. */
export async function checkGit(context: GitContext): Promise<Finding> {
  const version = coerce(await git(context, ['--version']).catch(() => ''));
  if (version && gte(version, OLDEST.git)) return ok(`Version ${version}.`);
  return warn(
    `${version ? `Version ${version} is too old` : 'It does not run'}. The gate, workflow checks and checkpoints need it.`,
    `Install git ${OLDEST.git} or later.`,
  );
}

/** A broken config is a finding here, and the other checks go on with the defaults. */
export async function checkConfig(
  { cwd, env }: GitContext,
  root: string,
): Promise<{ settings: Settings; finding: Finding }> {
  try {
    const settings = await loadSettings(cwd, env);
    const { files, warnings } = settings;
    if (warnings.length > 0) return { settings, finding: warn(warnings.join(' ')) };
    return { settings, finding: ok(files.length > 0 ? files.join(', ') : 'No file, so the defaults apply.') };
  } catch (error) {
    return { settings: { root, adapters: {}, files: [], warnings: [] }, finding: failureOf(error) };
  }
}

export function checkPlugins(registry: Registry): Finding {
  const { problems } = registry;
  if (problems.length > 0) {
    const detail = problems.map(({ plugin, message }) => `${plugin} did not load: ${message}`).join(' ');
    return fail(detail, 'Update it, or remove it with: harn plugins uninstall <name>');
  }
  const names = (enabled: boolean): string =>
    registry
      .list({ all: true })
      .flatMap((adapter) => (adapter.enabled === enabled ? adapter.profile.id : []))
      .join(', ');
  return ok(`Enabled: ${names(true) || 'none'}.${names(false) && ` Not enabled: ${names(false)}.`}`);
}

export async function checkKey({ env }: GitContext): Promise<Finding> {
  const key = await readKey(env);
  return ok(key ? `Records are sealed with the key ${key.keyId}.` : 'None yet; it is made on first use.');
}
