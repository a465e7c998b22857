import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { type PlainTurn, plainTurn, USAGE } from '../shared/plain-turn.js';

const READ = USAGE.inputTokens + USAGE.cacheReadTokens;

export const contextTelemetry: Definition<'contextTelemetry', PlainTurn> = {
  name: 'contextTelemetry',
  meaning: 'The result says how full the context window is',
  evidence: 'Used tokens follow the script, and a window size is given',
  scenario: plainTurn,
  observe({ turn }) {
    const { context } = turn.result;
    return judge(
      turn,
      [context, 'The result has no context use.'],
      // Vendors differ on whether the last reply counts.
      [
        context && [READ, READ + USAGE.outputTokens].includes(context.usedTokens),
        `${context?.usedTokens} used tokens do not follow the script's ${READ + USAGE.outputTokens}.`,
      ],
      [context && context.windowTokens > context.usedTokens, 'No window size is given.'],
    );
  },
};
