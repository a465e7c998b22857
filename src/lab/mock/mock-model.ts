import { resolve } from 'node:path';
import type * as z from 'zod';
import { builtInAdapters } from '../../adapters/built-in.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { isObject, mapValues } from '../../base/text/json-object.js';
import { firstFault } from '../../base/text/yaml-file.js';
import type { Adapter } from '../../sdk/index.js';
import { scriptSchema, stepsSchema } from './schemas.js';
import { SCRIPT_HINT } from './script-file.js';
import { startUnconfined } from './start.js';
import type { MockModelReply, MockRecord, MockReplyFunction } from './types.js';

export interface MockModelOptions {
  /** As in the script of `harn mock`. A reply, or its steps, may also be a function of the request. */
  replies: readonly MockModelReply[];
  /** The automation's folder. Default: the current one. */
  cwd?: string;
  /** Have the CLIs trust it. Default: they do if the operator's own do. */
  trust?: boolean;
  /** The environment to start from. Default: this process's, which is never changed. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The CLIs to redirect. Default: those of the built-in adapters. */
  adapters?: readonly Adapter[];
  /** Carry over the operator's own vendor settings, never their credentials. */
  user?: boolean;
}

export interface MockModel extends MockRecord {
  /** The whole environment to start the automation in. Do not merge it with another, which may hold real keys. */
  env: Record<string, string | undefined>;
  /** Sentences on the replies that have not played so far, and on what lack of trust has left off. */
  warnings(): string[];
  /** Ends what was started in that environment, stops the model and removes its home. */
  close(): Promise<void>;
}

/** A copy with each `RegExp` as a script writes it. */
function spelled(value: unknown): unknown {
  if (value instanceof RegExp)
    return `/${value.source}/${value.flags.replace('v', 'u').replace(/[dgy]/g, '')}`;
  return Array.isArray(value) ? value.map(spelled) : isObject(value) ? mapValues(value, spelled) : value;
}

function parsed<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(spelled(value));
  if (!success) throw new HarnError('usage', firstFault(error).message, { hint: SCRIPT_HINT });
  return data;
}

const checked =
  (reply: MockReplyFunction): MockReplyFunction =>
  async (request) => {
    const steps = [(await reply(request)) ?? []].flat();
    return steps.length > 0 ? parsed(stepsSchema, steps) : undefined;
  };

/** A function's steps are checked as it gives them, so until then others stand in for them. */
function checkedReplies(given: readonly MockModelReply[]): MockModelReply[] {
  const steps = [{ say: '' }];
  const outline = (reply: MockModelReply): unknown =>
    typeof reply === 'function'
      ? { steps }
      : typeof reply?.steps === 'function'
        ? { ...reply, steps }
        : reply;
  const { replies } = parsed(scriptSchema, { replies: Array.isArray(given) ? given.map(outline) : given });
  return replies.map((reply, index) => {
    const own = given[index];
    if (typeof own === 'function') return checked(own);
    return typeof own?.steps === 'function' ? { ...reply, steps: checked(own.steps) } : reply;
  });
}

/** Starts a scripted model for the vendor CLIs that a test runs. Throws a `HarnError` (`usage`) for a wrong reply. */
export async function mockModel(options: MockModelOptions): Promise<MockModel> {
  const { cwd = '.', env = process.env, adapters = builtInAdapters, user, trust } = options;
  const replies = checkedReplies(options.replies);
  const others = builtInAdapters.filter(
    ({ profile }) => !adapters.some((chosen) => chosen.profile.id === profile.id),
  );
  return startUnconfined({ replies, adapters, others, cwd: resolve(cwd), env, user, trust });
}
