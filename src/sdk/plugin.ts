import type { AcpHelper } from './acp.js';
import type { Adapter } from './adapter.js';
import type { TurnErrorCode } from './result.js';

/** Run-time conveniences for adapters. Later SDK versions add more. */
export interface Helpers {
  /** The error code for a failed model request, from its HTTP status if known, and its wording. */
  classify(message: string, httpStatus?: number): TurnErrorCode;
  /** The planner and the normalizer for a CLI that speaks the Agent Client Protocol. */
  acp: AcpHelper;
}

export interface HookArgument {
  /** The SDK version that this host implements. */
  sdkVersion: string;
  /** What an installed plugin cannot import. */
  helpers: Helpers;
}

export interface Contribution {
  /** The SDK versions that these adapters work with, as a semver range such as `^1.0.0`. */
  sdkRange: string;
  /** One or more. */
  adapters: readonly Adapter[];
}

/** The default export of the module that a plugin declares for the oclif hook `harn:adapters`. */
export type AdaptersHook = (argument: HookArgument) => Contribution | Promise<Contribution>;
