// Evidence: 401, 429 and 500 become auth, rate_limit and upstream. The message is the same, so it gives nothing away.
import { SUPPORTED, unsupported } from '../records/observation.js';
import { scenario } from '../scenario/scenario.js';

const EXPECTED = { 401: 'auth', 429: 'rate_limit', 500: 'upstream' };

export const errorClassification = scenario('errorClassification', async ({ play }) => {
  for (const [status, code] of Object.entries(EXPECTED)) {
    const { error } = (await play(() => ({ status: Number(status) }))).result;
    // One miss settles it, and some vendors spend a minute on retrying each of the later ones.
    if (error?.code !== code)
      return unsupported(`A ${status} became ${error?.code ?? 'a success'}, not ${code}.`);
  }
  return SUPPORTED;
});
