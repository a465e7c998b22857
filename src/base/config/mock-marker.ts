import type { Environment } from '../process/launch.js';

/** Set for all that runs under `harn mock`, so that no scripted answer is recorded as a real one. */
export const MOCK_VARIABLE = 'HARN_MOCK';

/** The flags of that `harn mock` as shell words, for a hint that names the same script. */
export const MOCK_FLAGS_VARIABLE = 'HARN_MOCK_FLAGS';

export const isMocked = (env: Environment): boolean => Boolean(env[MOCK_VARIABLE]);
