import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { GitContext } from '../base/git/git.js';
import { findRepository, readState } from '../base/git/repository.js';
import { digestOfBytes } from '../base/store/digest.js';
import { ensureStateFolder, replaceStateFile, statePath } from '../base/store/state.js';
import { toJson } from '../base/text/plain.js';
import { readText } from '../base/text/read-text.js';
import { type Checkpoint, checkpointSchema } from './schemas.js';

/** Whose checkpoint. Each conversation has its own, since several can share a project. */
export interface Conversation {
  root: string;
  adapter: string;
  sessionId: string;
}

const FOLDER = 'checkpoints';
const FILE_NAME = /^[a-z0-9-]+\.[0-9a-f]{16}\.json$/;
const KEPT_FILES = 100;
const STORED_PATHS = 1000;
/** A compaction has just made room, and vendors cut a hook's output short. */
const TOLD_CHARACTERS = 4000;

/** The id is the vendor's text, so only its digest goes into a file name. */
const pathOf = ({ root, adapter, sessionId }: Conversation): string =>
  statePath(root, FOLDER, `${adapter}.${digestOfBytes(sessionId).slice(-16)}.json`);

const write = (conversation: Conversation, checkpoint: Checkpoint): Promise<void> =>
  replaceStateFile(pathOf(conversation), `${toJson(checkpoint, 2)}\n`);

export async function storeCheckpoint(conversation: Conversation, context: GitContext): Promise<void> {
  const repository = await findRepository(context);
  const state = repository && (await readState(repository));
  const folder = await ensureStateFolder(conversation.root, FOLDER);
  await write(conversation, {
    schemaVersion: 1,
    adapter: conversation.adapter,
    storedAt: new Date().toISOString(),
    ...state,
    changedPaths: state?.changedPaths.slice(0, STORED_PATHS),
    changedCount: state?.changedPaths.length,
  });
  // Another session's hook may be pruning too.
  await prune(folder).catch(() => {});
}

/** The checkpoint in words for the agent, unless there is none or it has been handed back already. */
export async function takeCheckpoint(conversation: Conversation): Promise<string | undefined> {
  const text = await readText(pathOf(conversation), 'io');
  const checkpoint = text === undefined ? undefined : checkpointSchema.parse(JSON.parse(text));
  if (!checkpoint || checkpoint.handedBackAt) return undefined;
  // Telling it twice is better than never.
  await write(conversation, { ...checkpoint, handedBackAt: new Date().toISOString() }).catch(() => {});
  return describe(checkpoint);
}

/** Names are quoted, so that none can pass for a line of harn's. */
function describe({ storedAt, branch, commit, changedPaths, changedCount = 0 }: Checkpoint): string {
  const title = `harn checkpoint, stored at ${storedAt} before this conversation was compacted.`;
  if (!changedPaths) return `${title}\nThe project is not in a git work tree.`;
  let room = TOLD_CHARACTERS;
  const told = changedPaths
    .map((path) => `- ${toJson(path)}`)
    .filter((line) => {
      room -= line.length + 1;
      return room >= 0;
    });
  return [
    title,
    `Branch: ${branch === undefined ? 'none (detached HEAD)' : toJson(branch)}`,
    `Commit: ${commit ?? 'none yet'}`,
    `Paths with uncommitted changes: ${changedCount}`,
    ...told,
    ...(told.length < changedCount ? [`- and ${changedCount - told.length} more; see git status`] : []),
  ].join('\n');
}

async function prune(folder: string): Promise<void> {
  const paths = (await readdir(folder))
    .filter((name) => FILE_NAME.test(name))
    .map((name) => join(folder, name));
  if (paths.length <= KEPT_FILES) return;
  const dated = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  const oldest = dated.sort((a, b) => b.time - a.time).slice(KEPT_FILES);
  await Promise.all(oldest.map(({ path }) => rm(path, { force: true })));
}
