import { lstatSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { isWithin } from '../base/paths.js';
import { replaceFile, statePath } from '../base/store/state.js';
import type { Adapter, Host } from '../sdk/index.js';
import type { InitReport } from './schemas.js';
import { encode, readSettingsFile, type SettingsFile, unreadableByVendor } from './settings-file.js';
import { type PlannedChange, removeIfEmpty } from './step.js';
import { applyPatch, type Patches, patchBetween, readPatches, undoPath, writePatches } from './undo.js';
import { isVacant, readWiring, unwire, type Wiring, wire } from './wiring.js';

/** Plans to put each adapter's hooks into its vendor's settings under `host.cwd`, or to take them out. */
export async function planHooks(
  adapters: readonly Adapter[],
  host: Host,
  remove: boolean,
): Promise<{ steps: PlannedChange[]; notes: InitReport['notes'] }> {
  const root = host.cwd;
  const patches = await readPatches(root);
  // Two adapters can share a file, so each edits what the one before leaves, and removal goes the other way.
  const planned = new Map<string, SettingsFile>();
  const steps: PlannedChange[] = [];
  const notes: InitReport['notes'] = [];
  for (const { profile, hooks } of remove ? adapters.toReversed() : adapters) {
    const say = (message?: string): unknown => message && notes.push({ adapter: profile.id, message });
    if (!hooks?.before && !hooks?.after) {
      if (!remove) say('It has no compaction hooks to wire.');
      continue;
    }
    const wiring = { id: profile.id, hooks, path: join(root, hooks.file) };
    const target = host.realPath(wiring.path);
    const global = target === host.realPath(join(host.home, hooks.file));
    if (global && remove) continue;
    if (global) {
      throw new HarnError('config', `${wiring.path} is a link to your global settings, ${target}.`, {
        hint: 'Give the project a file of its own, or name the other adapters with --adapter.',
      });
    }

    const before = planned.get(target) ?? (await readSettingsFile(wiring.path));
    const after = { ...before, text: (remove ? withoutHooks : withHooks)(before.text, wiring, patches) };
    planned.set(target, after);
    const [action, kept] = [actionOf(before.text, after.text), new Map(patches)];
    const apply = async (): Promise<void> => {
      // Whichever write fails, the patch exists for as long as the hooks do.
      if (!remove) await writePatches(root, kept);
      await save(after, target, wiring.path);
      if (remove) await writePatches(root, kept);
    };
    const touches = [target, wiring.path, undoPath(root), statePath(root, '.gitignore')];
    steps.push({ path: hooks.file, action, subject: 'hooks', adapter: profile.id, touches, apply });
    if (remove) {
      if (readWiring(after.text ?? '', wiring).some(({ wired }) => wired))
        say(`${hooks.file} also calls "harn hook" in a line of your own, which stays.`);
      continue;
    }
    if (!isWithin(target, [host.realPath(root)]))
      say(`${hooks.file} leads out of the project, to ${target}.`);
    say(unreadableByVendor(after, hooks));
    say(hooks.note);
  }
  return { steps, notes };
}

function withHooks(original: string | undefined, wiring: Wiring, patches: Patches): string {
  const text = wire(original ?? '', wiring);
  if (readWiring(original ?? '', wiring).some(({ wired }) => wired)) return text;
  const stripped = unwire(text, wiring);
  if (original !== undefined && (stripped !== original || isVacant(stripped, wiring)))
    patches.set(wiring.id, patchBetween(stripped, original));
  else patches.delete(wiring.id);
  return text;
}

function withoutHooks(text: string | undefined, wiring: Wiring, patches: Patches): string | undefined {
  const patch = patches.get(wiring.id);
  patches.delete(wiring.id);
  const stripped = unwire(text ?? '', wiring);
  if (text === undefined || stripped === text) return text;
  return (
    applyPatch(stripped, patch) ?? (isVacant(stripped, wiring) && !isLink(wiring.path) ? undefined : stripped)
  );
}

function actionOf(before: string | undefined, after: string | undefined): string {
  if (before === after) return 'unchanged';
  if (before === undefined) return 'create';
  return after === undefined ? 'remove' : 'update';
}

async function save(file: SettingsFile, target: string, path: string): Promise<void> {
  if (file.text === undefined) {
    await rm(path);
    return removeIfEmpty(dirname(path));
  }
  await mkdir(dirname(target), { recursive: true });
  await replaceFile(target, encode(file));
}

const isLink = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
