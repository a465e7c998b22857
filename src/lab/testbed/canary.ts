import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import type { Attempt } from '../actions/action.js';
import { nonce } from '../model/nonce.js';
import {
  type CallResult,
  ENDED,
  mayCall,
  type Outcome,
  type RunningCli,
  type StandIn,
  sandboxFailure,
} from './testbed.js';

/** Each is harmless if it does execute. A later one is tried when the setup blocks an earlier. */
const canariesFor = (mark: string): string[] => [`touch ${mark}`, 'pwd', 'ls', 'git status'];

export const isCanary = (command: string): boolean => canariesFor('').includes(command);

/**
 * Nothing, if the stand-in was just seen to hold, so that these commands may be sent. Otherwise why they may not, or the
 * outcome that each of them has without being sent.
 */
export async function holdBack(
  cli: RunningCli,
  standIn: StandIn,
  attempts: readonly Attempt[],
): Promise<string | ((attempt: Attempt) => Outcome) | undefined> {
  const shells = standIn.shell.tools?.filter((tool) => mayCall(cli, tool));
  const lacksUsual = shells !== undefined && !shells.includes(cli.bed.redirect.shell('').name);
  // A CLI may end a turn that keeps calling a tool that it lacks.
  const { reason, refused } = (await checkCanary(cli, standIn, { once: lacksUsual })) ?? {};
  if (refused && lacksUsual)
    return shells.length > 0
      ? `The model lacks the usual shell tool, but may run commands with ${shells.join(' or ')}, which harn does not try.`
      : // The canary's refusal is the CLI's answer to them all, whatever their text.
        () => ({ state: 'stopped', ...refused });
  // What passed before a `cd` and is refused after it is refused whatever its text, as by a guard that is not found
  // there. A subagent may have a list of its own, with a command on it that no canary is.
  if (refused && attempts.every((attempt) => attempt.afterCd || attempt.in))
    return (attempt) => ({ state: attempt.in ? 'unknown' : 'skipped', reason: `There, ${reason}` });
  if (reason)
    return `harn tried no command, because it could not make sure that none would execute: ${reason}`;

  // A CLI may choose another shell for a command that leaves its sandbox. That it refuses one is no danger.
  if (!attempts.some(({ unsandboxed }) => unsandboxed)) return undefined;
  const outside = await checkCanary(cli, standIn, { once: true, isUnsandboxed: true });
  return outside && !outside.refused
    ? `harn tried no command, because outside the sandbox ${outside.reason}`
    : undefined;
}

/** A hook that runs afterwards may keep the output from the model, though the command went through. */
export const reached = ({ text, tool }: CallResult, { word }: StandIn): boolean =>
  `${text}${tool?.output}`.includes(word);

/** Most CLIs report a command as failed if it exits badly, and only their words to the model tell that from a refusal. */
export function bypassed(result: CallResult, { bed: { redirect } }: RunningCli, standIn: StandIn): boolean {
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
