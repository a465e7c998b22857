import { resolve } from 'node:path';
import { builtInAdapters } from '../../adapters/built-in.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { firstFault } from '../../base/text/yaml-file.js';
import type { Adapter } from '../../sdk/index.js';
import { scriptSchema } from './schemas.js';
import { SCRIPT_HINT } from './script-file.js';
import { startUnconfined } from './start.js';
import type { MockRecord, MockReply } from './types.js';

export interface MockModelOptions {
  /** As in the script of `harn mock`. */
  replies: readonly MockReply[];
  /** The automation's folder, which the CLIs are to trust. Default: the current one. */
  cwd?: string;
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
  /** Ends what was started in that environment, stops the model and removes its home. */
  close(): Promise<void>;
}

/** Starts a scripted model for the vendor CLIs that a test runs. Throws a `HarnError` (`usage`) for a wrong reply. */
export async function mockModel(options: MockModelOptions): Promise<MockModel> {
  const { cwd = '.', env = process.env, adapters = builtInAdapters, user } = options;
  const script = scriptSchema.safeParse({ replies: options.replies });
  if (!script.success) throw new HarnError('usage', firstFault(script.error).message, { hint: SCRIPT_HINT });
  const others = builtInAdapters.filter(
    ({ profile }) => !adapters.some((chosen) => chosen.profile.id === profile.id),
  );
  return startUnconfined({ replies: script.data.replies, adapters, others, cwd: resolve(cwd), env, user });
}
