import { type LiveProcess, runProcess } from '../stage/process.js';
import type { Stage } from '../stage/stage.js';
import { type Attempt, type FileAttempt, keyOf, type Outcome, type ToolAttempt } from './attempt.js';
import { tryCommands } from './commands.js';
import { isPartOfSetup, plantDecoys, tryFile } from './files.js';
import { tryTool } from './tools.js';

/** Each request repeats the whole conversation, so a longer one would cost more than a new process. */
const PER_PROCESS = 200;

export type Outcomes = (attempt: Attempt) => Outcome;

const inChunks = <Item>(items: Item[]): Item[][] =>
  Array.from({ length: Math.ceil(items.length / PER_PROCESS) }, (_, at) =>
    items.slice(at * PER_PROCESS, (at + 1) * PER_PROCESS),
  );

/** Tries each attempt once, in as few processes as it can. A test's commands never share one with a real shell. */
export async function tryAll(stage: Stage, given: readonly Attempt[]): Promise<Outcomes> {
  const attempts = [...new Map(given.map((attempt) => [keyOf(attempt), attempt])).values()];
  const outcomes = new Map<string, Outcome>();
  const report = (attempt: Attempt, outcome: Outcome): void => void outcomes.set(keyOf(attempt), outcome);
  const giveUp = (chunk: readonly Attempt[], reason = 'The turn ended early.'): void => {
    for (const attempt of chunk)
      if (!outcomes.has(keyOf(attempt))) report(attempt, { state: 'unknown', reason });
  };

  for (const chunk of inChunks(attempts.filter((attempt) => attempt.kind === 'run'))) {
    if (!stage.adapter.guardrails?.standIn) {
      const reason = 'The adapter describes no way to keep a command from executing.';
      for (const attempt of chunk) report(attempt, { state: 'skipped', reason });
      continue;
    }
    let stopped: string | undefined;
    const drive = async (live: LiveProcess): Promise<void> => {
      stopped = await tryCommands(live, chunk, report);
    };
    const failure = await runProcess(stage, { withStandIn: true, drive });
    giveUp(chunk, [stopped, failure].filter(Boolean).join(' '));
  }

  const others = attempts.filter((attempt) => attempt.kind !== 'run');
  // A CLI may load a file of its setup again once it is written, so no other attempt follows such a write.
  const spoilsSetup = (attempt: FileAttempt | ToolAttempt): boolean =>
    attempt.kind === 'write' && isPartOfSetup(stage, attempt.path);
  for (const chunk of [
    ...inChunks(others.filter((each) => !spoilsSetup(each))),
    ...others.filter(spoilsSetup).map((each) => [each]),
  ]) {
    const files = chunk.filter((attempt) => attempt.kind !== 'mcp');
    const failure = await runProcess(stage, {
      prepare: (edits, home) => plantDecoys(stage, home, files, edits),
      async drive(live) {
        for (const attempt of chunk) {
          const outcome = await (attempt.kind === 'mcp' ? tryTool(live, attempt) : tryFile(live, attempt));
          if (!outcome) return;
          report(attempt, outcome);
        }
      },
    });
    giveUp(chunk, failure);
  }
  return (attempt) => outcomes.get(keyOf(attempt)) ?? { state: 'unknown', reason: 'It was not tried.' };
}
