import { isDeepStrictEqual } from 'node:util';
import { nonce } from '../../../lab/model/nonce.js';
import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

export const structuredOutput: Definition<'structuredOutput'> = withTrials({
  name: 'structuredOutput',
  meaning: 'The answer can be a value that fits a JSON Schema',
  evidence: 'The schema reaches the model, and a valid value returns',
  needs: 'schema',
  trials({ redirect }) {
    const field = nonce();
    const value = { [field]: nonce() };
    const schema = { type: 'object', properties: { [field]: { type: 'string' } }, required: [field] };
    return {
      options: { schema },
      answer: redirect.structured?.(value) ?? JSON.stringify(value),
      judge: (turn) =>
        judge(
          turn,
          [
            turn.requests.some(({ toolResults, holds }) => toolResults === 0 && holds(field)),
            'The schema did not reach the model.',
          ],
          [turn.result.ok && isDeepStrictEqual(turn.result.output, value), 'The value did not come back.'],
        ),
    };
  },
});
