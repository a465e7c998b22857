// Taking hooks out cannot tell a list that `init` made from one that was there and empty. Where that would lose a
// byte of the original, the difference is kept in a git-ignored file.

import { rm } from 'node:fs/promises';
import { digestOfBytes } from '../base/store/digest.js';
import { ensureStateFolder, replaceStateFile, statePath } from '../base/store/state.js';
import { tryParse } from '../base/text/json-object.js';
import { readText } from '../base/text/read-text.js';
import { type Patch, undoSchema } from './schemas.js';

export type Patches = Map<string, Patch>;

export const undoPath = (root: string): string => statePath(root, 'init-undo.json');

export function patchBetween(stripped: string, original: string): Patch {
  const shortest = Math.min(stripped.length, original.length);
  let [start, tail] = [0, 0];
  while (start < shortest && stripped[start] === original[start]) start += 1;
  while (start + tail < shortest && stripped.at(-1 - tail) === original.at(-1 - tail)) tail += 1;
  const text = original.slice(start, original.length - tail);
  return { digest: digestOfBytes(stripped), start, end: stripped.length - tail, text };
}

/** Gives `undefined` when the file has been edited since. */
export function applyPatch(stripped: string, patch: Patch | undefined): string | undefined {
  if (patch?.digest !== digestOfBytes(stripped)) return undefined;
  return stripped.slice(0, patch.start) + patch.text + stripped.slice(patch.end);
}

/** A lost or damaged file costs no more than an empty list or some white space. */
export async function readPatches(root: string): Promise<Patches> {
  const text = await readText(undoPath(root), 'io').catch(() => undefined);
  return new Map(Object.entries(undoSchema.safeParse(tryParse(text)).data?.patches ?? {}));
}

export async function writePatches(root: string, patches: Patches): Promise<void> {
  if (patches.size === 0) return rm(undoPath(root), { force: true });
  await ensureStateFolder(root);
  const stored = { schemaVersion: 1, patches: Object.fromEntries(patches) };
  await replaceStateFile(undoPath(root), `${JSON.stringify(stored, undefined, 2)}\n`, 0o600);
}
