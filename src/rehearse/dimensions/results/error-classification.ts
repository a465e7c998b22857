import { SUPPORTED, unsupported } from '../../../catalog/records/observation.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const EXPECTED = { 401: 'auth', 429: 'rate_limit', 500: 'upstream' };

/** Not every CLI lets its retries be switched off, and its own pauses can add up to minutes. */
const RETRY_AT_ONCE = { 'retry-after-ms': '1' };

export const errorClassification: Definition<'errorClassification'> = withOwnScenario({
  name: 'errorClassification',
  meaning: "A failure of the vendor's service gets the right error code",
  evidence: '401, 429 and 500 become `auth`, `rate_limit` and `upstream`',
  slow: true,
  // The message is the same for each status, so it gives nothing away.
  async run({ runTurn }) {
    for (const [status, code] of Object.entries(EXPECTED)) {
      const reply = { status: Number(status), headers: RETRY_AT_ONCE };
      const { error } = (await runTurn(() => reply, { label: `The turn with a ${status}` })).result;
      // One miss settles it, and some vendors spend a minute on retrying each of the later ones.
      if (error?.code !== code)
        return unsupported(
          `A ${status} became ${error?.code ?? 'a success'}, not ${code}. ${error?.message ?? ''}`.trim(),
        );
    }
    return SUPPORTED;
  },
});
