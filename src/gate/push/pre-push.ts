import { HarnError } from '../../base/errors/harn-error.js';
import { type GitContext, tryGit } from '../../base/git/git.js';
import { type Repository, requireRepository, resolveCommit, short } from '../../base/git/repository.js';
import { withCheckout } from '../../base/git/with-checkout.js';
import { oneLine } from '../../base/text/plain.js';
import { defaultBase } from '../run/base.js';
import { type ExecuteOptions, executeGate } from '../run/execute.js';
import { type PreparedGate, prepareGate } from '../run/prepare.js';
import type { PushReport } from '../schemas.js';
import { loadTables, SAMPLE_TABLE } from '../table/source.js';
import { findBranchTasks } from './branch-tasks.js';

export interface PushOptions extends GitContext, Omit<ExecuteOptions, 'finalBlockers'> {
  /** The remote's name, or its URL. */
  remote?: string;
  /** What git writes to a pre-push hook. */
  input: string;
}

interface Update {
  localRef: string;
  localId: string;
  /** Its name on the remote. */
  branch: string;
  remoteId: string;
}

const isNull = (id: string): boolean => /^0+$/.test(id);

/** Gates each pushed branch. Tags and deletions bring no work, and pass. */
export async function gatePush(options: PushOptions): Promise<PushReport> {
  const updates = parseUpdates(options.input);
  const repository = await requireRepository(options);
  const branches: PushReport['branches'] = [];
  for (const update of updates) {
    const gate = await prepareUpdate(repository, update, options.remote).catch((error: unknown) => {
      throw forPush(error, update.branch);
    });
    const report = await withCheckout(repository, gate.revision, (checkout) =>
      executeGate(gate, checkout, options),
    );
    branches.push({ branch: update.branch, ...report });
    if (options.signal?.aborted) break;
  }
  return { passed: branches.every(({ passed }) => passed), branches };
}

function parseUpdates(input: string): Update[] {
  return input.split(/\r?\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    // The local side is as it was typed, and `HEAD@{1 day ago}` holds spaces.
    const [, localRef, localId, remoteRef, remoteId] =
      /^(.+) ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/.exec(line) ?? [];
    if (!localRef || !localId || !remoteRef || !remoteId) {
      throw new HarnError(
        'usage',
        `Line ${index + 1} of the input is not a ref update: ${oneLine(line, 80)}`,
        {
          hint: 'Git gives a pre-push hook lines of: <local ref> <local id> <remote ref> <remote id>',
        },
      );
    }
    const branch = /^refs\/heads\/(.+)$/.exec(remoteRef)?.[1];
    return branch && !isNull(localId) ? { localRef, localId, branch, remoteId } : [];
  });
}

async function prepareUpdate(repository: Repository, update: Update, remote?: string): Promise<PreparedGate> {
  const { localRef, localId: revision, branch, remoteId } = update;
  const source =
    localRef === 'HEAD' ? await tryGit(repository, ['symbolic-ref', '--quiet', 'HEAD']) : localRef;
  const names = [branch, ...(source?.startsWith('refs/heads/') ? [source.slice('refs/heads/'.length)] : [])];
  const tasks = await findBranchTasks(repository, revision, names);

  const known = isNull(remoteId) ? undefined : await resolveCommit(repository, remoteId);
  if (!isNull(remoteId) && !known) {
    throw new HarnError('git', `The remote is at ${short(remoteId)}, which this repository lacks.`, {
      hint: 'Run git fetch, then push again.',
    });
  }
  const subject = { repository, folder: '', revision, tasks, slots: [] };
  // A new branch has no commit on the remote, and an old one may be older than the table.
  if (known && (await loadTables(repository, [known], '')).peek(known))
    return prepareGate({ ...subject, base: { commit: known } });
  const base = await defaultBase(repository, revision, remote).catch((error: unknown) => {
    if (known && error instanceof HarnError && error.code === 'no_base') return { commit: known };
    throw error;
  });
  return prepareGate({ ...subject, base });
}

/** A hook takes no flags, so advice to pass `--base` would lead nowhere. */
function forPush(error: unknown, branch: string): unknown {
  if (!(error instanceof HarnError) || error.code === 'interrupted') return error;
  const hints: Record<string, string> = {
    no_table: `The push that adds the table cannot be gated by it: check it with "harn gate run --base HEAD", then push once with --no-verify. A table looks like this:\n\n${SAMPLE_TABLE}`,
    no_base: error.hint?.replace('Pass --base <rev>, or fetch', 'Fetch') ?? '',
  };
  return new HarnError(error.code, `Cannot gate ${branch}. ${error.message}`, {
    hint: hints[error.code] ?? error.hint,
    cause: error,
  });
}
