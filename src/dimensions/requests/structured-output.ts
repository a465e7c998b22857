import { isDeepStrictEqual } from 'node:util';
import { nonce } from '../../model/nonce.js';
import { callsThen } from '../../model/script.js';
import { judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const structuredOutput: Definition<'structuredOutput'> = withOwnScenario({
  name: 'structuredOutput',
  group: 'Requests',
  meaning: 'The answer can be a value that fits a JSON Schema',
  evidence: 'The schema reaches the model, and a valid value returns',
  async run({ runTurn, redirect }) {
    const field = nonce();
    const value = { [field]: nonce() };
    const schema = { type: 'object', properties: { [field]: { type: 'string' } }, required: [field] };
    const script = redirect.structured
      ? callsThen([redirect.structured(value)])
      : callsThen([], JSON.stringify(value));
    const turn = await runTurn(script, { schema });
    return judge(
      turn,
      [
        turn.requests.some(({ toolResults, holds }) => toolResults === 0 && holds(field)),
        'The schema did not reach the model.',
      ],
      [turn.result.ok && isDeepStrictEqual(turn.result.output, value), 'The value did not come back.'],
    );
  },
});
