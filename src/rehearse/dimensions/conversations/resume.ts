import { failed, judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { NO_SESSION, type StoredTurn, storedTurn } from '../shared/stored-turn.js';

export const resume: Definition<'resume', StoredTurn> = {
  name: 'resume',
  meaning: 'A later process can continue a conversation',
  evidence: 'In a new process the first turn is in the request, and spend counts the new turn alone',
  needs: 'resume',
  scenario: storedTurn,
  async observe({ first, earlier }, { runTurn }) {
    const { sessionId } = first.result;
    if (!sessionId) return failed(NO_SESSION, first);

    const second = await runTurn(() => ({ text: 'Done.', usage: { inputTokens: 70, outputTokens: 8 } }), {
      label: 'The resumed turn',
      resume: sessionId,
    });
    const { ok, usage, costUsd } = second.result;
    return judge(
      second,
      [ok && second.sent(earlier), 'The first turn is not in the resumed request.'],
      [
        !first.result.usage || (usage?.inputTokens === 70 && usage.outputTokens === 8),
        `Usage is ${usage?.inputTokens} in and ${usage?.outputTokens} out, not the new turn's 70 and 8.`,
      ],
      [
        !costUsd || !first.result.costUsd || costUsd < first.result.costUsd,
        'The cost includes the first turn.',
      ],
    );
  },
};
