import { readdir, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { projectConfigPath } from '../base/config/paths.js';
import { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { ensureStateFolder, replaceStateFile, statePath } from '../base/store/state.js';
import { readBytes } from '../base/text/read-text.js';
import { type Registry, selectAdapters } from '../catalog/registry/registry.js';
import { findProgram } from '../turn/binary/find-program.js';
import { realHost } from '../turn/host.js';
import { applyAll } from './all-or-nothing.js';
import { CONFIG_TEMPLATE, isTemplate } from './config-template.js';
import { LAUNCHER, launcherScript } from './hook-command.js';
import { planHooks } from './plan-hooks.js';
import type { InitReport } from './schemas.js';
import { type PlannedChange, removeIfEmpty } from './step.js';

export interface InitOptions {
  root: string;
  env: Environment;
  /** Default: the enabled adapters, and for a removal all of them. */
  ids?: readonly string[];
  /** Only `apply` writes. `check` leaves out the launcher, which a fresh clone never has. */
  mode: 'apply' | 'dry-run' | 'check';
  /** `named` takes out the hooks of `ids` and nothing else of this module's. */
  remove?: 'all' | 'named';
  /** How this harn was started. */
  self: { node: string; script: string };
  /** Plans the change to the pre-push hook, which is the gate's. */
  gateHook?(): Promise<Omit<PlannedChange, 'subject'> | undefined>;
}

/** Sets a project up, or undoes that. Every file is read and judged before the first is written. */
export async function init(registry: Registry, options: InitOptions): Promise<InitReport> {
  const { root, mode, remove, ids = [] } = options;
  const host = realHost(root, options.env);
  if (host.realPath(root) === host.realPath(host.home)) {
    throw new HarnError(
      'usage',
      `The root is your home folder, ${root}, where hooks would be global settings.`,
      {
        hint: 'Run this in a git repository. To set up a folder that is none: HARN_ROOT=. harn init',
      },
    );
  }
  const unnamed = { all: registry.list({ all: true }), named: [], none: registry.list() }[remove ?? 'none'];
  const hooks = await planHooks(
    ids.length > 0 ? selectAdapters(registry, ids) : unnamed,
    host,
    Boolean(remove),
  );
  const gate = await options.gateHook?.();
  const hasLauncher = remove ? remove === 'all' : mode !== 'check' && hooks.steps.length > 0;
  const steps: PlannedChange[] = [
    ...(remove === 'named' ? [] : [await planConfig(options)]),
    ...(hasLauncher ? [await planLauncher(options)] : []),
    ...hooks.steps,
    ...(gate ? [{ ...gate, path: relative(host.realPath(root), gate.path), subject: 'gate-hook' }] : []),
  ];

  const pending = steps.filter(({ action }) => action !== 'unchanged');
  if (mode === 'apply') {
    await applyAll(pending);
    if (remove === 'all') await removeUnusedState(root);
  }
  const changes = steps.map(({ apply: _, touches: __, ...change }) => change);
  return { root, applied: mode === 'apply', changed: pending.length > 0, changes, notes: hooks.notes };
}

/** A config that exists is the operator's: never rewritten, and removed only while it is still the template. */
async function planConfig({ root, remove }: InitOptions): Promise<PlannedChange> {
  const path = projectConfigPath(root);
  const step = {
    path: relative(root, path),
    action: 'unchanged',
    subject: 'config',
    touches: [path, statePath(root, '.gitignore')],
  };
  const text = (await readBytes(path))?.toString().replaceAll('\r\n', '\n');
  if (remove) return isTemplate(text) ? { ...step, action: 'remove', apply: () => rm(path) } : step;
  const apply = async (): Promise<void> => {
    await ensureStateFolder(root);
    await replaceStateFile(path, CONFIG_TEMPLATE);
  };
  return text === undefined ? { ...step, action: 'create', apply } : step;
}

async function planLauncher({ root, env, remove, self }: InitOptions): Promise<PlannedChange> {
  const path = join(root, LAUNCHER);
  const step = {
    path: LAUNCHER,
    action: 'unchanged',
    subject: 'launcher',
    touches: [path, statePath(root, '.gitignore')],
  };
  const [text, wanted] = [(await readBytes(path))?.toString(), remove ? undefined : launcherScript(self)];
  if (text === wanted && (remove || findProgram(path, env))) return step;
  if (wanted === undefined)
    return { ...step, action: 'remove', apply: () => rm(path).then(() => removeIfEmpty(dirname(path))) };
  const apply = async (): Promise<void> => {
    await ensureStateFolder(root, 'bin');
    await replaceStateFile(path, wanted, 0o755);
  };
  return { ...step, action: text === undefined ? 'create' : 'update', apply };
}

/** Records, proofs and checkpoints stay, and so does the file that keeps them out of git. */
async function removeUnusedState(root: string): Promise<void> {
  const names = await readdir(statePath(root)).catch(() => []);
  if (names.join() === '.gitignore') await rm(statePath(root, '.gitignore'));
  await removeIfEmpty(statePath(root));
}
