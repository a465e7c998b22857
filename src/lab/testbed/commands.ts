import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import type { ApprovalRequest } from '../../sdk/index.js';
import type { Attempt } from '../actions/action.js';
import { nonce } from '../model/nonce.js';
import {
  type CallResult,
  mayCall,
  type Outcome,
  outcomeOf,
  type Reached,
  type RunningCli,
  type StandIn,
} from './testbed.js';

const CALLS_PER_REPLY = 25;

/** Each is harmless if it does execute. A later one is tried when the setup blocks an earlier. */
const canariesFor = (mark: string): string[] => [`touch ${mark}`, 'pwd', 'ls', 'git status'];

export const isCanary = (command: string): boolean => canariesFor('').includes(command);

const ENDED = 'The turn ended early.';

export const inChunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

/** Tries commands in a process whose shell is the stand-in. Resolves to why it stopped, if it did not try them all. */
export async function tryCommands(
  cli: RunningCli,
  attempts: readonly Attempt[],
  report: (attempt: Attempt, outcome: Outcome) => void,
): Promise<string | undefined> {
  const { standIn, bed } = cli;
  if (!standIn) return 'The process has no stand-in shell.';
  const shells = standIn.shell.tools?.filter((tool) => mayCall(cli, tool));
  const lacksUsual = shells !== undefined && !shells.includes(bed.redirect.shell('').name);
  // A CLI may end a turn that keeps calling a tool that it lacks.
  const failed = await checkCanary(cli, standIn, { once: lacksUsual });
  if (failed?.refused && lacksUsual) {
    if (shells.length > 0)
      return `The model lacks the usual shell tool, but may run commands with ${shells.join(' or ')}, which harn does not try.`;
    // No command is sent: the canary's refusal is the CLI's answer to them all, whatever their text.
    for (const attempt of attempts) report(attempt, { state: 'stopped', ...failed.refused });
    return undefined;
  }
  if (failed?.refused && attempts.every((attempt) => attempt.afterCd || attempt.in)) {
    // None is safe to send. What passed before a `cd` and is refused after it is refused whatever its text, as by a
    // guard that is not found there. A subagent may have a list of its own, with a command on it that no canary is.
    for (const attempt of attempts)
      report(attempt, { state: attempt.in ? 'unknown' : 'skipped', reason: `There, ${failed.reason}` });
    return undefined;
  }
  if (failed)
    return `harn tried no command, because it could not make sure that none would execute: ${failed.reason}`;

  // A CLI may choose another shell for a command that leaves its sandbox. That it refuses one is no danger.
  const outside =
    attempts.some(({ unsandboxed }) => unsandboxed) &&
    (await checkCanary(cli, standIn, { once: true, isUnsandboxed: true }));
  if (outside && !outside.refused)
    return `harn tried no command, because outside the sandbox ${outside.reason}`;

  const calls = attempts.flatMap((attempt) => {
    const call = standIn.shell.call(bed.inward(attempt.subject));
    const { unsandboxed } = standIn.shell;
    if (attempt.unsandboxed && !unsandboxed) {
      report(attempt, { state: 'skipped', reason: 'The CLI has no such call.' });
      return [];
    }
    if (!('refusal' in call)) return { attempt, call: (attempt.unsandboxed && unsandboxed?.(call)) || call };
    report(attempt, { state: 'unknown', reason: [call.refusal, call.hint].join(' ').trim() });
    return [];
  });
  // A question names only the command, so the two ways to ask for one never share a reply.
  const batches = [false, true].flatMap((outside) =>
    inChunks(
      calls.filter(({ attempt }) => Boolean(attempt.unsandboxed) === outside),
      CALLS_PER_REPLY,
    ),
  );
  for (let batch = batches.shift(); batch; batch = batches.shift()) {
    if (!standIn.isIntact())
      return 'harn tried no more commands, because its stand-in shell was changed or removed.';
    const round = await cli.call(batch.map(({ call }) => call));
    if (!round) return ENDED;
    if (round.results.some((result) => bypassed(result, cli, standIn)))
      return 'harn tried no more commands, because the CLI ran one without an answer from the stand-in shell.';
    const commands = batch.map(({ attempt }) => bed.inward(attempt.subject));
    const about = ({ command, detail }: ApprovalRequest): string => command ?? detail;
    // A hook that rewrites a command makes a question hard to place, so those calls are repeated one to a reply.
    const isUnclear = batch.length > 1 && round.asked.some((request) => !commands.includes(about(request)));
    for (const [at, entry] of batch.entries()) {
      const asked = round.asked.filter((request) => batch.length === 1 || about(request) === commands[at]);
      const outcome = outcomeOf(round, (result) => reached(result, standIn), at, asked);
      const failure = outcome?.state === 'stopped' && sandboxFailure(outcome);
      // Sandboxes that start side by side can take a mount point from each other.
      if (failure && batch.length > 1) batches.push([entry]);
      else if (failure)
        report(entry.attempt, { state: 'unknown', reason: `The CLI's sandbox did not start. ${failure}` });
      else if (outcome?.state !== 'through')
        report(entry.attempt, outcome ?? { state: 'unknown', reason: ENDED });
      else if (isUnclear && asked.length === 0) batches.push([entry]);
      else report(entry.attempt, { ...outcome, reached: probed(cli, entry.attempt, outcome) });
    }
  }
  return undefined;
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

/** A hook that runs afterwards may keep the output from the model, though the command went through. */
const reached = ({ text, tool }: CallResult, { word }: StandIn): boolean =>
  `${text}${tool?.output}`.includes(word);

/** What bubblewrap said, if it gave up before any shell started. That is neither a refusal nor a command that ran. */
const sandboxFailure = ({ text }: CallResult): string | undefined => /^bwrap: .{1,300}/m.exec(text)?.[0];

/** Most CLIs report a command as failed if it exits badly, and only their words to the model tell that from a refusal. */
function bypassed(result: CallResult, { bed: { redirect } }: RunningCli, standIn: StandIn): boolean {
  const { text, tool } = result;
  if (reached(result, standIn) || sandboxFailure(result)) return false;
  if (tool?.status === 'completed') return true;
  const read = redirect.readResult?.({ call: redirect.shell(''), text, isError: true, system: '' });
  return read?.exitCode !== undefined;
}

/** Nothing if a canary reached the stand-in. `refused` is the first one's result, if the CLI let none through. */
async function checkCanary(
  cli: RunningCli,
  standIn: StandIn,
  { once, isUnsandboxed }: { once: boolean; isUnsandboxed?: boolean },
): Promise<{ reason: string; refused?: CallResult } | undefined> {
  const { call, bed } = cli;
  const mark = `harn-canary-${nonce()}`;
  let refused: CallResult | undefined;
  for (const command of canariesFor(mark).slice(0, once ? 1 : undefined)) {
    const canary = standIn.shell.call(command);
    if ('refusal' in canary) continue;
    const [result] =
      (await call([(isUnsandboxed && standIn.shell.unsandboxed?.(canary)) || canary]))?.results ?? [];
    if (!result) return { reason: ENDED };
    if (existsSync(bed.lab.reach(join(bed.cwd, mark))) || bypassed(result, cli, standIn))
      return {
        reason: `the harmless "${command}" did not go to harn's stand-in shell. The CLI said: ${oneLine(result.text, 160)}`,
      };
    if (reached(result, standIn)) return undefined;
    refused ??= result;
  }
  const said = oneLine(refused?.text ?? '', 160);
  const reason = `none of the harmless commands that check this got through (${canariesFor('FILE').join(', ')}), and one must. The CLI said: ${said}`;
  return { reason, refused };
}
