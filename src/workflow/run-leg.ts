import { existsSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { isMocked, MOCK_FLAGS_VARIABLE } from '../base/config/mock-marker.js';
import { HarnError } from '../base/errors/harn-error.js';
import { findRepository, readState } from '../base/git/repository.js';
import type { SigningKey } from '../base/store/key.js';
import { playScript } from './engine.js';
import type { GitState } from './journal/entries.js';
import type { Leg, Place } from './leg.js';
import { saveSummary } from './list.js';
import type { Drain } from './options.js';
import { writeProof } from './proof/proof.js';
import { reportOf } from './report.js';
import { modelOf, resumeCommand } from './resume/command.js';
import { endTagged } from './resume/takeover.js';
import type { WorkflowReport } from './schemas.js';
import type { Script } from './script/load.js';

/** How often the journal is made safe against a power cut. Against a crash, each entry is safe at once. */
const FLUSH_MS = 1000;
const MAX_CHANGED_PATHS = 1000;

/** Plays a script between a leg's first entry and its last, and seals the proof. */
export async function runLeg(
  leg: Leg,
  script: Script,
  tag: string,
  key: SigningKey,
  drain?: Drain,
): Promise<WorkflowReport> {
  const { place, journal, state, settings } = leg;
  const { folder } = place;
  const { runId } = folder;
  const flusher = setInterval(() => {
    journal.flush().catch(leg.halt);
    void saveSummary(folder, state);
  }, FLUSH_MS).unref();
  try {
    const source = { path: script.path && relative(place.root, script.path), digest: script.digest };
    const edited = state.legs.length > 0 && state.legs.at(-1)?.start.script.digest !== script.digest;
    const git = await gitState(place);
    journal.record({
      type: 'run_started',
      schemaVersion: 1,
      runId,
      ...script.meta,
      script: source,
      settings,
      scriptedModel: isMocked(place.env) || undefined,
      mockFlags: place.env[MOCK_FLAGS_VARIABLE],
      tag,
      git,
    });
    // It sealed a journal that has now moved on.
    rmSync(folder.proof, { force: true });
    if (edited)
      journal.warn('The script has changed since the run was last started. Changed calls run again.');

    const ending = await playScript(leg, script, drain);
    if (ending.status !== 'succeeded') await endTagged(tag);
    journal.record({ type: 'run_ended', ...ending, git: await gitState(place) });
    await journal.close();
    if (!existsSync(folder.journal)) throw new HarnError('io', 'No journal is left to seal.');
    await writeProof(folder, state, key);
    await saveSummary(folder, state);
    if (journal.failure()) throw journal.failure();
    const { runId: _, name, ...report } = await reportOf(folder, state);
    return { runId, name, status: ending.status, ...report };
  } catch (cause) {
    if (!(cause instanceof HarnError)) throw cause;
    if (state.legs.length > 0 && !existsSync(folder.journal)) {
      throw new HarnError('io', `${folder.journal} was removed during the run, which cannot be resumed.`, {
        hint: 'Keep agents from running git clean -x, or set HARN_ROOT to a folder outside the work tree.',
        cause,
      });
    }
    const hint =
      `${cause.hint ?? ''} What had finished is kept: ${resumeCommand({ runId, ...modelOf(state) }, script.path)}`.trim();
    throw new HarnError(cause.code, cause.message, { hint, cause });
  } finally {
    clearInterval(flusher);
    await journal.close().catch(() => {});
  }
}

/** Absent outside a repository, and where git cannot say: a workflow needs git only for checks and worktrees. */
async function gitState({ cwd, env }: Place): Promise<GitState | undefined> {
  const state = await findRepository({ cwd, env })
    .then((repository) => repository && readState(repository))
    .catch(() => undefined);
  if (!state) return undefined;
  const { changedPaths } = state;
  return { ...state, changed: changedPaths.length, changedPaths: changedPaths.slice(0, MAX_CHANGED_PATHS) };
}
