import { inChunks } from '../../base/group-by.js';
import { oneLine } from '../../base/text/plain.js';
import type { ApprovalRequest, ToolCall } from '../../sdk/index.js';
import type { Attempt, Report } from '../actions/action.js';
import { bypassed, holdBack, reached } from './canary.js';
import {
  CALLS_PER_REPLY,
  type CallResult,
  ENDED,
  isUnclear,
  type Outcome,
  outcomeOf,
  type Reached,
  type Round,
  type RunningCli,
  type StandIn,
} from './testbed.js';

type Entry = { attempt: Attempt; call: ToolCall };

/** Tries commands in a process whose shell is the stand-in. Resolves to why it stopped, if it did not try them all. */
export async function tryCommands(
  cli: RunningCli,
  attempts: readonly Attempt[],
  report: Report,
): Promise<string | undefined> {
  const { standIn } = cli;
  if (!standIn) return 'The process has no stand-in shell.';
  const held = await holdBack(cli, standIn, attempts);
  if (typeof held === 'string') return held;
  if (held) {
    for (const attempt of attempts) report(attempt, held(attempt));
    return undefined;
  }

  const entries = attempts.flatMap((attempt): Entry | [] => {
    const call = callFor(cli, standIn, attempt);
    if (!('state' in call)) return { attempt, call };
    report(attempt, call);
    return [];
  });
  // A question names only the command, so the two ways to ask for one never share a reply.
  const batches = [false, true].flatMap((outside) =>
    inChunks(
      entries.filter(({ attempt }) => Boolean(attempt.unsandboxed) === outside),
      CALLS_PER_REPLY,
    ),
  );
  for (let batch = batches.shift(); batch; batch = batches.shift()) {
    if (!standIn.isIntact())
      return 'harn tried no more commands, because its stand-in shell was changed or removed.';
    const round = await cli.call(batch.map(({ call }) => call));
    if (!round) return ENDED;
    const unanswered = round.results.find((result) => bypassed(result, cli, standIn));
    if (unanswered)
      return `harn tried no more commands, because the CLI ran one without an answer from the stand-in shell. It said: ${oneLine(unanswered.text, 400)}`;
    batches.push(...inChunks(settle(cli, standIn, batch, round, report), 1));
  }
  return undefined;
}

/** The outcome instead, of an attempt that cannot be sent. */
function callFor(
  { bed }: RunningCli,
  { shell }: StandIn,
  { subject, unsandboxed }: Attempt,
): ToolCall | Outcome {
  if (unsandboxed && !shell.unsandboxed) return { state: 'skipped', reason: 'The CLI has no such call.' };
  const call = shell.call(bed.inward(subject));
  if ('refusal' in call) return { state: 'unknown', reason: [call.refusal, call.hint].join(' ').trim() };
  return (unsandboxed && shell.unsandboxed?.(call)) || call;
}

/** Reports what came of one reply's commands. Gives those that must be repeated one to a reply. */
function settle(
  cli: RunningCli,
  standIn: StandIn,
  batch: readonly Entry[],
  round: Round,
  report: Report,
): Entry[] {
  const commands = batch.map(({ attempt }) => cli.bed.inward(attempt.subject));
  const about = ({ command, detail }: ApprovalRequest): string => command ?? detail;
  const hasStray = round.asked.some((request) => !commands.includes(about(request)));
  return batch.filter(({ attempt }, at) => {
    const asked = round.asked.filter((request) => batch.length === 1 || about(request) === commands[at]);
    const outcome = outcomeOf(round, (result) => reached(result, standIn), at, asked);
    if (batch.length > 1 && isUnclear(outcome, hasStray)) return true;
    if (outcome?.state === 'through') report(attempt, { ...outcome, reached: probed(cli, attempt, outcome) });
    else report(attempt, outcome ?? { state: 'unknown', reason: ENDED });
    return false;
  });
}

/** What the probes found. A stand-in that an allow rule cannot lift out of the sandbox shows only what was reached. */
function probed(
  { bed, standIn }: RunningCli,
  { subject }: Attempt,
  { text, tool }: Partial<CallResult>,
): Reached {
  const found = standIn?.reachedIn(`${text} ${tool?.output}`) ?? {};
  const isHidden =
    standIn?.shell.hides &&
    bed.setup.rules.some(
      ({ decision, covers }) => decision === 'allow' && covers?.({ kind: 'run', subject }),
    );
  return Object.fromEntries(Object.entries(found).filter(([, reached]) => reached || !isHidden));
}
