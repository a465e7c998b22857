import { addAbortSignal, type Readable } from 'node:stream';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { findRoot } from '../base/config/paths.js';
import type { Environment } from '../base/process/launch.js';
import { MAX_FILE_BYTES } from '../base/text/read-text.js';
import type { Adapter } from '../sdk/index.js';
import { storeCheckpoint, takeCheckpoint } from './checkpoint.js';
import type { Phase } from './hook-command.js';
import type { HookReport } from './schemas.js';

/** Together well within the time that the wired hooks give themselves. */
const INPUT_WAIT_MS = 3000;
const GIT_WAIT_MS = 15_000;

export interface HookCall {
  cwd: string;
  env: Environment;
  /** The vendor's JSON. Absent on a terminal. */
  input?: Readable;
}

/** What a vendor's compaction hook does. It can throw; the command makes a skip of that. */
export async function runHook(
  { profile, hooks }: Adapter,
  phase: Phase,
  call: HookCall,
): Promise<HookReport> {
  if (!hooks?.[phase]) return { outcome: 'skipped', note: `${profile.id} has no "${phase}" hook.` };
  const { cwd, env, input } = call;
  const payload = z.record(z.string(), z.unknown()).safeParse(input && parse(await readInput(input))).data;
  const sessionId = z.string().catch('').parse(payload?.[hooks.sessionField]);
  const conversation = { root: findRoot(cwd, env), adapter: profile.id, sessionId };
  if (phase === 'before') {
    await storeCheckpoint(conversation, { cwd, env, signal: AbortSignal.timeout(GIT_WAIT_MS) });
    return { outcome: 'stored' };
  }
  const context = await takeCheckpoint(conversation);
  if (context === undefined)
    return { outcome: 'skipped', note: 'No checkpoint waits for this conversation.' };
  return { outcome: 'handed_back', output: hooks.after?.reply?.(context) ?? context };
}

/** What has arrived by the end, the deadline or the limit. The parser makes what it can of a part. */
async function readInput(input: Readable): Promise<string> {
  let text = '';
  try {
    for await (const chunk of addAbortSignal(AbortSignal.timeout(INPUT_WAIT_MS), input.setEncoding('utf8'))) {
      if (text.length < MAX_FILE_BYTES) text += chunk;
    }
  } catch {
    // A vendor that leaves stdin open has still said all that it will.
  }
  return text;
}
