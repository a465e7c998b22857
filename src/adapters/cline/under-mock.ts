import type { Redirect } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  readResult({ call, text }) {
    const { success, error, query } = Object([json.parse(text)].flat()[0]);
    if (typeof error !== 'string') return {};
    // A result that does not name what was asked is of a call that never started.
    if (query === undefined && success === undefined) return { status: 'denied', reason: error };
    return call.name === 'run_commands'
      ? { status: 'completed', exitCode: 1 }
      : { status: 'failed', reason: error };
  },
};
