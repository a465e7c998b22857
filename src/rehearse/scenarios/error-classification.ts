// Evidence: 401, 429 and 500 become auth, rate_limit and upstream. The message is the same, so it gives nothing away.
import { judge, scenario } from '../scenario.js';

const EXPECTED = { 401: 'auth', 429: 'rate_limit', 500: 'upstream' };

export const errorClassification = scenario('errorClassification', async ({ play }) => {
  const evidence: [boolean, string][] = [];
  for (const [status, code] of Object.entries(EXPECTED)) {
    const { error } = (await play(() => ({ status: Number(status) }))).result;
    evidence.push([error?.code === code, `A ${status} became ${error?.code ?? 'a success'}, not ${code}.`]);
  }
  return judge(undefined, ...evidence);
});
