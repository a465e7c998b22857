import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails.js';
import { normalize } from './normalize.js';
import { plan } from './plan.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';

/**
 * harn calls this at every start. It must be quick, and print nothing to stdout.
 * @type {import('harn/sdk').AdaptersHook}
 */
export default ({ helpers }) => ({
  sdkRange: '^1.2.0',
  adapters: [
    {
      profile,
      // The options that `plan` expresses. harn refuses a request for any other, so none is dropped.
      features: ['model'],
      plan,
      normalize: () => normalize(helpers),
      redirect,
      guardrails: guardrails(helpers),
      fixture: /** @type {import('harn/sdk').Fixture} */ (fixture),
    },
  ],
});
