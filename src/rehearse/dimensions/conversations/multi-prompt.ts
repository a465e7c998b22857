import { nonce } from '../../../lab/model/nonce.js';
import { failed, judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const multiPrompt: Definition<'multiPrompt'> = withOwnScenario({
  name: 'multiPrompt',
  meaning: 'One process takes several prompts',
  evidence: 'A second prompt in one process sees the first, and has its own answer and spend',
  needs: 'multiPrompt',
  // The first answer is in no prompt, so only the conversation can carry it to the second request.
  async run({ runSession }) {
    const [question, early, late] = [nonce(), nonce(), nonce()];
    const { turns, launches } = await runSession(
      ({ holds }) =>
        holds(question)
          ? { text: late, usage: { inputTokens: 70, outputTokens: 8 } }
          : { text: early, usage: { inputTokens: 5000, outputTokens: 300 } },
      ['Say a word.', `Now answer ${question}.`],
    );
    const [first, second] = turns;
    if (!first?.result.ok || !second) return failed('The first prompt was not answered.', first);
    const { text, usage } = second.result;
    return judge(
      second,
      [text === late, "The second result is not the second prompt's answer."],
      [second.sent(early), 'The second prompt does not see the first.'],
      [launches === 1, `The two prompts took ${launches} processes.`],
      [
        !first.result.usage || (usage?.inputTokens === 70 && usage.outputTokens === 8),
        `Usage is ${usage?.inputTokens} in and ${usage?.outputTokens} out, not the second prompt's 70 and 8.`,
      ],
    );
  },
});
