import { isUtf8 } from 'node:buffer';
import type { Environment } from '../../base/process/launch.js';
import { run } from '../../base/process/run.js';
import { type BlobWriter, createBlobWriter } from '../../base/store/blobs.js';
import { digestOfBytes } from '../../base/store/digest.js';
import type { Blocker, GateCheck, Output } from '../schemas.js';
import type { PlannedCheck } from './plan.js';

export interface CheckOptions {
  cwd: string;
  env: Environment;
  signal?: AbortSignal;
  timeoutMs: number;
  /** Where output goes that the trace does not hold itself. */
  blobFolder: string;
  /** A check that prints without end would fill the disk long before its deadline. */
  maxOutputBytes?: number;
}

export interface CheckOutcome {
  check: GateCheck;
  output: Output;
  /** The last lines of the output. */
  tail: string;
}

/** Up to this size, text stays in the trace, which is then one file to hand on. */
const INLINE_BYTES = 256 * 1024;
const MAX_OUTPUT_BYTES = 1024 ** 3;
const TAIL_BYTES = 4000;

/** Runs a command of the table, and ends whatever it leaves behind. */
export async function runCheck(planned: PlannedCheck, options: CheckOptions): Promise<CheckOutcome> {
  const { cwd, env, signal, timeoutMs, blobFolder, maxOutputBytes = MAX_OUTPUT_BYTES } = options;
  const stop = new AbortController();
  const held: Buffer[] = [];
  let bytes = 0;
  let blob: BlobWriter | undefined;
  const spill = (): Promise<void> => {
    blob ??= createBlobWriter(blobFolder, () => stop.abort());
    return blob.write(Buffer.concat(held.splice(0)));
  };

  // One pipe for both outputs keeps them in the order in which they were written.
  const result = await run('/bin/sh', ['-c', 'exec /bin/sh -c -- "$1" 2>&1', 'sh', planned.command], {
    cwd,
    env,
    timeoutMs,
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    sweep: true,
    redacts: true,
    maxBytes: TAIL_BYTES,
    onOutput(chunk) {
      if (stop.signal.aborted) return;
      bytes += chunk.length;
      if (bytes > maxOutputBytes) stop.abort();
      if (blob) return blob.write(chunk);
      held.push(chunk);
      return bytes > INLINE_BYTES ? spill() : undefined;
    },
  });
  const whole = Buffer.concat(held);
  if (!isUtf8(whole)) await spill();
  const output = (await blob?.finish()) ?? {
    digest: digestOfBytes(whole),
    bytes,
    text: whole.toString('utf8'),
  };

  // A command that is asked to stop may well exit 0.
  let endedBy = result.spawnError ? 'not_started' : result.signal;
  if (result.aborted) endedBy = 'interrupted';
  if (stop.signal.aborted) endedBy = 'output_limit';
  if (result.timedOut) endedBy = 'timeout';
  const exitCode = endedBy ? null : (result.exitCode ?? null);
  const leftProcesses = result.leftProcesses || undefined;
  return {
    check: { ...planned, exitCode, endedBy, leftProcesses, durationMs: result.durationMs },
    output,
    tail: result.spawnError ?? result.stdout,
  };
}

export const labelOf = ({ slot, context }: Pick<GateCheck, 'slot' | 'context'>): string =>
  context ? `${slot} (${context})` : slot;

const ENDINGS: Record<string, string> = {
  timeout: 'timed out and was ended. Give it longer with --timeout.',
  output_limit: 'printed more than 1 GiB and was ended.',
  not_started: 'could not be started.',
};

/** Why a check blocks, if it does. An interruption is no failure of the check. */
export function blockerOf(check: GateCheck): Blocker | undefined {
  const { exitCode, endedBy } = check;
  if (exitCode === 0 || endedBy === 'interrupted') return undefined;
  const missing = exitCode === 127 ? ' A command was not found: does the table need an Install row?' : '';
  const how = endedBy
    ? (ENDINGS[endedBy] ?? `was ended by ${endedBy}.`)
    : `failed with exit code ${exitCode}.${missing}`;
  return { code: 'check_failed', message: `${labelOf(check)} ${how}` };
}
