import type { Redirect } from '../../sdk/index.js';

const REFUSED =
  /^The (user has specified a rule which prevents|user rejected permission|arguments provided .* unavailable tool)/;

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  readResult({ text }) {
    if (REFUSED.test(text)) return { status: 'denied' };
    return /^The (arguments provided to the tool are invalid|\S+ tool was called with invalid)/.test(text)
      ? { status: 'failed' }
      : {};
  },
};
