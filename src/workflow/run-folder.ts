import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../base/config/paths.js';
import { HarnError } from '../base/errors/harn-error.js';
import { nearest } from '../base/errors/suggest.js';
import { chooseRun } from '../base/store/choose-run.js';
import { ensureStateFolder, statePath } from '../base/store/state.js';

/** Where one run is stored. */
export interface RunFolder {
  runId: string;
  path: string;
  journal: string;
  proof: string;
  blobs: string;
}

const WORKFLOWS = 'workflows';

export function runFolderAt(path: string, runId: string): RunFolder {
  const at = (name: string): string => join(path, name);
  return { runId, path, journal: at('journal.jsonl'), proof: at('proof.json'), blobs: at('blobs') };
}

/** The id is the time in UTC and a nonce, such as `20260131-142501-9f3a1c`, so ids sort by age. */
export async function createRunFolder(root: string): Promise<RunFolder> {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const runId = `${time}-${randomBytes(3).toString('hex')}`;
  return runFolderAt(await ensureStateFolder(root, WORKFLOWS, runId), runId);
}

/** Newest first. */
export function listRunFolders(root: string): RunFolder[] {
  const parent = statePath(root, WORKFLOWS);
  return (isFolder(parent) ? readdirSync(parent) : [])
    .sort()
    .reverse()
    .map((runId) => runFolderAt(join(parent, runId), runId))
    .filter(({ journal, proof }) => existsSync(journal) || existsSync(proof));
}

/** Matches against what is there, so no id can name a path outside. */
export function findRunFolder(root: string, runId: string): RunFolder {
  const folders = listRunFolders(root);
  const chosen = chooseRun(
    folders.map(({ path }) => path),
    runId,
  );
  const found = folders.find(({ path }) => path === chosen);
  if (found) return found;
  const meant = nearest(
    runId,
    folders.map((folder) => folder.runId),
  );
  throw new HarnError('unknown_run', `There is no run "${runId}" in ${statePath(root, WORKFLOWS)}.`, {
    hint: meant ? `Did you mean "${meant}"?` : 'See: harn workflow list',
  });
}
