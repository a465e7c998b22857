import { isMocked } from '../../base/config/mock-marker.js';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { pathWord } from '../../base/text/shell-word.js';
import type { RunState } from '../journal/state.js';
import { scriptedModelOf } from '../proof/findings.js';

/** Which model a run is bound to. */
export interface RunModel {
  scriptedModel?: true;
  mockFlags?: string;
}

export const modelOf = (state: RunState): RunModel => ({
  scriptedModel: scriptedModelOf(state),
  mockFlags: state.legs.findLast(({ start }) => start.mockFlags)?.start.mockFlags,
});

/** How each command that goes on with a run begins. */
export const workflowCommand = ({ scriptedModel, mockFlags = '--script <file>' }: RunModel): string =>
  `${scriptedModel ? `harn mock ${mockFlags} -- ` : ''}harn workflow`;

/** The command that continues a run from the current folder. A script that a program handed over has no path. */
export function resumeCommand(run: RunModel & { runId: string }, script?: string): string {
  const word = script === undefined ? '<script>' : pathWord(script);
  return `${workflowCommand(run)} run ${word} --resume ${run.runId}`;
}

/** A scripted run must never reach a paid model, nor a real run take scripted answers. `words` repeat the command. */
export function requireSameModel(runId: string, state: RunState, env: Environment, words: string): void {
  const model = modelOf(state);
  if (state.legs.length === 0 || Boolean(model.scriptedModel) === isMocked(env)) return;
  const why = model.scriptedModel
    ? 'ran under harn mock, so it cannot go on with a real model'
    : 'ran with a real model, so it cannot go on under harn mock';
  throw new HarnError('usage', `The run ${runId} ${why}.`, {
    hint: `Start a new run, or use: ${workflowCommand(model)} ${words}`,
  });
}
