// Evidence: the schema reaches the model, and a valid value returns.
import { isDeepStrictEqual } from 'node:util';
import { nonce } from '../model/nonce.js';
import { callsThen } from '../model/script.js';
import { judge, scenario } from '../scenario/scenario.js';

export const structuredOutput = scenario('structuredOutput', async ({ play, redirect }) => {
  const field = nonce();
  const value = { [field]: nonce() };
  const schema = { type: 'object', properties: { [field]: { type: 'string' } }, required: [field] };
  const script = redirect.structured
    ? callsThen([redirect.structured(value)])
    : callsThen([], JSON.stringify(value));
  const take = await play(script, { schema });
  return judge(
    take,
    [
      take.requests.some(({ toolResults, holds }) => toolResults === 0 && holds(field)),
      'The schema did not reach the model.',
    ],
    [take.result.ok && isDeepStrictEqual(take.result.output, value), 'The value did not come back.'],
  );
});
