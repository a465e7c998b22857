import { resolve } from 'node:path';
import { messageOf } from '../../base/errors/harn-error.js';
import { fieldsOf, type GitContext, git } from '../../base/git/git.js';
import { findRepository } from '../../base/git/repository.js';
import { takeSnapshot } from '../../base/git/snapshot.js';
import type { AgentState } from '../journal/agent-state.js';
import { loadPayload } from '../journal/payload.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import type { AgentCall } from './call.js';

type FilesLeg = Pick<Leg, 'place' | 'state' | 'journal'>;

/** Does an agent's work, and writes down which files differ afterwards, so that a resume is told the same. */
export async function watchFiles(
  leg: FilesLeg,
  call: number,
  { isolation, turn }: AgentCall,
  work: () => Promise<void>,
): Promise<void> {
  const agent = (): AgentState | undefined => leg.state.agents.get(call);
  const context = { cwd: turn.cwd, env: leg.place.env };
  // An agent that runs again finds its earlier edits, so its first start counts.
  if (!isolation && !agent()?.treeBefore) {
    const tree = await orWarn(leg, treeOf(leg, context));
    if (tree) leg.journal.record({ type: 'files_before', call, tree });
  }
  await work();
  const { treeBefore, worktree } = agent() ?? {};
  const after = treeBefore && (await orWarn(leg, treeOf(leg, context)));
  const changed = await orWarn(
    leg,
    after ? diff(context, treeBefore, after) : changedOnBranch(leg, worktree),
  );
  if (!changed) return;
  leg.journal.record({
    type: 'files_changed',
    call,
    result: await leg.journal.store(JSON.stringify(changed)),
  });
}

/** From the journal. Where that has no list, a worktree's branch still tells. */
export function changedFiles(
  leg: FilesLeg,
  { changed, worktree }: AgentState,
): Promise<string[] | undefined> {
  if (changed) return loadPayload(leg.place.folder, changed) as Promise<string[]>;
  return orWarn(leg, changedOnBranch(leg, worktree));
}

async function changedOnBranch(
  { place }: FilesLeg,
  worktree: AgentState['worktree'],
): Promise<string[] | undefined> {
  if (!worktree?.commit) return undefined;
  return diff(
    { cwd: resolve(place.root, worktree.repository), env: place.env },
    worktree.base,
    worktree.commit,
  );
}

/** Nothing outside a repository, and without git, since a workflow needs neither. */
async function treeOf(leg: FilesLeg, context: GitContext): Promise<string | undefined> {
  const repository = await findRepository(context).catch(() => undefined);
  return repository && (await takeSnapshot(repository, lastLeg(leg.state).start.tag)).tree;
}

async function diff(context: GitContext, from: string, to: string): Promise<string[]> {
  const top = (await findRepository(context)) ?? context;
  return fieldsOf(
    await git(top, ['diff-tree', '-r', '-z', '--name-only', '--ignore-submodules=none', from, to]),
  );
}

/** An answer that was paid for is worth more than the list. */
function orWarn<Value>(leg: FilesLeg, looking: Promise<Value>): Promise<Value | undefined> {
  return looking.catch((error: unknown) => {
    leg.journal.warn(`The files that an agent changed are not known. ${messageOf(error)}`);
    return undefined;
  });
}
