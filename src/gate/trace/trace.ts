import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { type ChainWriter, openChain } from '../../base/store/chain.js';
import { chooseRun } from '../../base/store/choose-run.js';
import type { SigningKey } from '../../base/store/key.js';
import { signDigest } from '../../base/store/seal.js';
import { ensureStateFolder, statePath } from '../../base/store/state.js';
import type { TraceBody } from '../schemas.js';

export const TRACE_PURPOSE = 'gate-trace';
export const TRACE_NAME = 'trace.jsonl';

export const blobFolderOf = (tracePath: string): string => join(dirname(tracePath), 'blobs');

/** Starts a trace in a folder of its own. Folders sort by time. */
export async function openTrace(
  root: string,
  key: SigningKey,
): Promise<ChainWriter<TraceBody> & { path: string }> {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const path = join(
    await ensureStateFolder(root, 'gate', `${time}-${randomBytes(3).toString('hex')}`),
    TRACE_NAME,
  );
  return {
    path,
    ...openChain<TraceBody>(path, { sign: (digest) => signDigest(TRACE_PURPOSE, digest, key) }),
  };
}

/** A path as it is. Otherwise the folder of this project's run that `given` names by its id, or as `latest`. */
export function findTrace(root: string, given: string): string {
  const parent = statePath(root, 'gate');
  if (existsSync(given) || !isFolder(parent)) return given;
  const folders = readdirSync(parent).map((name) => join(parent, name));
  return (
    chooseRun(
      folders.filter((folder) => existsSync(join(folder, TRACE_NAME))),
      given,
    ) ?? given
  );
}
