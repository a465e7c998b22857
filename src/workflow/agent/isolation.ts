import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { fillSubmodules } from '../../base/git/checkout.js';
import { withoutRepositoryVariables } from '../../base/git/git.js';
import { type Repository, requireRepository, resolveCommit } from '../../base/git/repository.js';
import {
  addWorktree,
  changesNestedRepository,
  removeWorktree,
  saveWorktree,
  type Worktree,
} from '../../base/git/worktree.js';
import type { Notice, TurnEvent } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { prepareTurn } from '../../turn/prepare.js';
import { setupFailure } from '../../turn/running/limits.js';
import type { EntryOf } from '../journal/entries.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import type { AgentCall } from './call.js';
import { keepIgnored, pathsNamedBy, restoreIgnored } from './ignored-files.js';
import { repeatPathRules } from './worktree-rules.js';
import { borrowSettings, compareSettings, returnSettings } from './worktree-settings.js';

type WorktreeLeg = Pick<Leg, 'place' | 'settings' | 'state' | 'journal'>;

type Phase = Pick<EntryOf<'worktree'>, 'call' | 'phase' | 'repository' | 'branch' | 'base' | 'commit'>;

/**
 * Runs an agent in a worktree of its own, and keeps its changes on a branch however it ends. An agent that is run
 * again finds them there, as it would in a shared folder.
 */
export async function inWorktree(
  leg: WorktreeLeg,
  call: number,
  { adapter, label = '', rev }: AgentCall,
  turn: AgentCall['turn'],
  work: (turn: TurnOptions, notices: Notice[]) => Promise<void>,
): Promise<void> {
  // A call that will be refused should leave no branch.
  const { request } = await prepareTurn(adapter, {
    ...turn,
    subscriptionOnly: leg.settings.subscriptionOnly,
  });
  const repository = await openRepository(leg, request.cwd);
  const earlier = leg.state.agents.get(call)?.worktree;
  const slug = label.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const place = {
    call,
    repository: relative(leg.place.root, repository.cwd),
    branch: earlier?.branch ?? `harn/${leg.place.folder.runId}/${[call, ...slug.slice(0, 6)].join('-')}`,
    base: earlier?.base ?? (await requireCommit(repository, rev ?? 'HEAD')),
  };
  if (!rev && lastLeg(leg.state).start.git?.changed) {
    leg.journal.warn('Worktree agents start at HEAD, and do not see the uncommitted changes.');
  }
  const worktree = worktreeOf(leg, place);
  const cwd = join(worktree.path, relative(repository.cwd, request.cwd));
  const move = { project: repository, from: request.cwd, worktree: worktree.path, to: cwd };
  const named = new Set<string>();
  const onEvent = (event: TurnEvent): void => {
    for (const path of pathsNamedBy(event, cwd)) named.add(path);
    turn.onEvent?.(event);
  };
  try {
    let empty: string[] = [];
    if (earlier?.phase !== 'kept' || !existsSync(worktree.path)) {
      leg.journal.record({ type: 'worktree', ...place, phase: 'opening' });
      await addWorktree(repository, worktree, place.base);
      empty = await fillSubmodules(repository, worktree.path);
    }
    const moved = { ...turn, cwd, env: withoutRepositoryVariables(turn.env ?? {}) };
    const files = await compareSettings(adapter, moved, move);
    const borrowed = files.borrowed.length > 0 ? files.borrowed : undefined;
    leg.journal.record({ type: 'worktree', ...place, phase: 'open', borrowed });
    mkdirSync(cwd, { recursive: true });
    borrowSettings(files.borrowed, move);
    for (const path of restoreIgnored(keptFolder(leg, call), worktree.path)) named.add(path);
    const rules = await repeatPathRules(adapter, moved, move);
    const submodules = empty.map((folder) => emptySubmodule(relative(worktree.path, folder)));
    const notices = [...files.notices, ...rules.notices, ...submodules];
    if (turn.strict && notices[0]) throw new HarnError('setup', setupFailure(notices[0]).message);
    await work({ ...moved, policy: rules.policy, onEvent }, notices);
  } finally {
    await closeWorktree(leg, call, named);
  }
}

const emptySubmodule = (path: string): Notice => ({
  code: 'submodule_missing',
  message: `The submodule ${path} is empty in the worktree, since this clone lacks its commit. Fetch it with: git submodule update --init --recursive`,
});

/** Takes an agent's worktree from whatever phase the journal shows to its end, also after a crash. */
export async function closeWorktree(leg: WorktreeLeg, call: number, named?: Set<string>): Promise<void> {
  const agent = leg.state.agents.get(call);
  if (!agent?.worktree || agent.worktree.phase === 'removed' || agent.worktree.phase === 'kept') return;
  const { repository: from, branch, base, phase } = agent.worktree;
  let { commit } = agent.worktree;
  const repository = await openRepository(leg, resolve(leg.place.root, from));
  const worktree = worktreeOf(leg, agent.worktree);
  const enter = (next: Phase['phase']): void =>
    leg.journal.record({ type: 'worktree', call, repository: from, branch, base, commit, phase: next });

  if (phase === 'open') {
    returnSettings(agent.worktree.borrowed ?? [], worktree.path);
    const { label = `Agent ${call}`, adapter } = agent.facts;
    const subject = agent.result ? label : `${label} (unfinished)`;
    const body = `Changes by ${adapter} in the workflow run ${leg.place.folder.runId}.`;
    const saving = { message: `${subject}\n\n${body}`, owner: lastLeg(leg.state).start.tag };
    commit = await saveWorktree(repository, worktree, saving).catch((error: unknown) => {
      if (error instanceof HarnError && error.code === 'io') leg.journal.fail(error);
      throw error;
    });
    if (await changesNestedRepository(repository, base, commit)) {
      enter('kept');
      return leg.journal.warn(
        `${worktree.path} is kept: a branch cannot hold its changes to a nested repository.`,
      );
    }
    const remarks = await keepIgnored({ ...repository, cwd: worktree.path }, keptFolder(leg, call), named);
    for (const remark of remarks) leg.journal.warn(`${label}: ${remark}`);
    enter('saved');
  }
  await removeWorktree(repository, worktree);
  enter('removed');
}

export async function requireCommit(repository: Repository, rev: string): Promise<string> {
  const commit = await resolveCommit(repository, rev);
  if (commit) return commit;
  throw new HarnError('git', `"${rev}" names no commit in ${repository.cwd}.`, {
    hint: rev === 'HEAD' ? 'Make a first commit.' : 'See: git branch --all',
  });
}

/** With no signal, so that an interrupt cannot cut the saving of work short. */
const openRepository = (leg: WorktreeLeg, cwd: string): Promise<Repository> =>
  requireRepository({ cwd, env: leg.place.env });

const keptFolder = (leg: WorktreeLeg, call: number): string =>
  join(leg.place.folder.path, 'kept', String(call));

/** In the run's folder and not a temporary one, so that the work outlasts a restart of the machine. */
function worktreeOf(leg: WorktreeLeg, { call, branch }: Pick<Phase, 'call' | 'branch'>): Worktree {
  return { path: join(realpathSync(leg.place.folder.path), 'worktrees', String(call)), branch };
}
