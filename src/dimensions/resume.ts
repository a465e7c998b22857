import { nonce } from '../model/nonce.js';
import { judge } from '../scenario/evidence.js';
import { type Definition, withOwnScenario } from './shared/definition.js';

export const resume: Definition<'resume'> = withOwnScenario({
  name: 'resume',
  meaning: 'A later process can continue a conversation',
  evidence: 'In a new process the first turn is in the request, and spend counts the new turn alone',
  needs: 'resume',
  async run({ runTurn }) {
    const earlier = nonce();
    const first = await runTurn(() => ({ text: 'Noted.', usage: { inputTokens: 5000, outputTokens: 300 } }), {
      prompt: `Remember ${earlier}.`,
    });
    const { sessionId } = first.result;
    if (!sessionId) return judge(first, [false, 'The first turn gave no session id.']);

    const second = await runTurn(() => ({ text: 'Done.', usage: { inputTokens: 70, outputTokens: 8 } }), {
      resume: sessionId,
    });
    const { ok, usage, costUsd } = second.result;
    return judge(
      second,
      [
        ok && second.requests.some(({ holds }) => holds(earlier)),
        'The first turn is not in the resumed request.',
      ],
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
});
