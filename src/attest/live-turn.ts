import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { runGit } from '../base/git/git.js';
import type { Environment } from '../base/process/launch.js';
import type { TurnErrorCode, TurnResult } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import type { TurnOptions } from '../turn/options/types.js';
import { runTurn } from '../turn/turn.js';

/** What all turns of one attestation have in common. */
export interface Terms {
  env: Environment;
  timeoutMs: number;
  subscriptionOnly?: boolean;
  signal?: AbortSignal;
  /** A scratch folder. */
  folder: string;
}

/** Runs one real turn, in an empty folder of its own. */
export type LiveTurn = (
  request: Pick<TurnOptions, 'prompt' | 'sandbox' | 'policy'>,
) => Promise<{ result: TurnResult; cwd: string }>;

/** No probe needs as many. It bounds what a model that wanders off can spend. */
const MAX_ROUNDS = 8;

const NO_ANSWER: readonly TurnErrorCode[] = [
  'auth',
  'rate_limit',
  'usage_limit',
  'upstream',
  'timeout',
  'stalled',
];

/** Whether the turn was lost to login, limits, an outage or time, which says nothing of the CLI. */
export const wasUnreachable = ({ error }: TurnResult): boolean =>
  NO_ANSWER.some((code) => code === error?.code);

/** Each result is also added to `spent`. */
export function liveTurns(adapter: Runnable, { folder, ...terms }: Terms, spent: TurnResult[]): LiveTurn {
  return async (request) => {
    const cwd = await mkdtemp(join(folder, 'work-'));
    // Vendors look for a repository, and would otherwise load and litter an enclosing one. They also run without.
    await runGit({ cwd, env: terms.env }, ['init', '--quiet', '--template=']).catch(() => {});
    const maxTurns = adapter.features.includes('maxTurns') ? MAX_ROUNDS : undefined;
    const result = await runTurn(adapter, { ...terms, ...request, cwd, maxTurns });
    terms.signal?.throwIfAborted();
    spent.push(result);
    // The vendor has found a key where no adapter looked. The record must not say that the subscription paid.
    const { credentialSource: payer = '' } = result;
    if (terms.subscriptionOnly && adapter.profile.billingVariables?.includes(payer))
      throw new HarnError(
        'unsupported',
        `The vendor says that ${payer} paid, though harn had removed it. Look for it in the vendor's own settings.`,
      );
    return { result, cwd };
  };
}
