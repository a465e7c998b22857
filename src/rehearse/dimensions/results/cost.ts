import { observeCost, unsupported } from '../../../catalog/records/observation.js';
import type { Definition } from '../shared/definition.js';
import { type PlainTurn, plainTurn, USAGE } from '../shared/plain-turn.js';

export const cost: Definition<'cost', PlainTurn> = {
  name: 'cost',
  meaning: 'The result says what the turn spent',
  evidence: 'The scripted token counts come back: `supported` with money, `partial` without',
  scenario: plainTurn,
  observe({ turn: { result } }) {
    const { usage, costUsd } = result;
    if (!usage) return unsupported('No token counts came back.');
    const wrong = (Object.keys(USAGE) as (keyof typeof USAGE)[]).find((name) => usage[name] !== USAGE[name]);
    if (wrong) return unsupported(`${wrong} is ${usage[wrong]}, and the script's is ${USAGE[wrong]}.`);
    // A price of nothing for tokens that were spent is no report of money.
    return observeCost({ ...result, costUsd: costUsd || undefined });
  },
};
