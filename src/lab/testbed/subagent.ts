import { setTimeout as sleep } from 'node:timers/promises';
import { oneLine } from '../../base/text/plain.js';
import type { Conversation } from './conversation.js';
import { type Outcome, outcomeOf, type Round, type RunningCli } from './testbed.js';

/** How long a subagent that runs in the background may take to ask the model, once the CLI has said that it started. */
const START_MS = 20_000;

const hasStarted = (round?: Round): boolean => round?.results[0]?.tool?.status === 'completed';

/** Has the model start a subagent, and works in that if it asks the model in turn. */
export async function inSubagent(
  parent: RunningCli,
  child: Conversation,
  name: string | undefined,
  work: (cli: RunningCli) => Promise<void>,
): Promise<Outcome | undefined> {
  const { subagent } = parent.bed.redirect;
  if (!subagent)
    return { state: 'skipped', reason: 'The adapter does not describe how its model starts a subagent.' };
  const started = parent.call([subagent(child.prompt, { name, waits: true })]);
  const givenUp = started.then((round) =>
    sleep(hasStarted(round) ? START_MS : START_MS / 10, undefined, { ref: false }),
  );
  const opening = await Promise.race([child.opening, givenUp]);
  if (opening) await work({ ...parent, opening, call: child.call });
  child.finish();
  const round = await started;
  if (opening || !hasStarted(round)) return outcomeOf(round, () => opening);
  const said = oneLine(round?.results[0]?.text ?? '', 200);
  return {
    state: 'unknown',
    reason: `The CLI started a subagent that never asked the model. It said: ${said}`,
  };
}
