import { nonce } from '../../../lab/model/nonce.js';
import { failed, inconclusive, judge } from '../../scenario/evidence.js';
import type { ObservedTurn } from '../../scenario/fixture.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const systemOf = ({ requests }: ObservedTurn): string => requests.at(-1)?.system ?? '';

const answer = (): { text: string } => ({ text: 'Done.' });

export const instructions: Definition<'instructions'> = withOwnScenario({
  name: 'instructions',
  meaning: "Text can be added to the vendor's system prompt, or replace it",
  evidence: "Added text is in the system prompt, also after a resume; a replacement displaces the vendor's",
  needs: 'instructions',
  slow: true,
  // An adapter that can add but not replace is `partial`.
  async run({ runTurn, adapter: { features } }) {
    const [added, later, replacement] = [nonce(), nonce(), nonce()];
    const first = await runTurn(answer, { label: 'The first turn', instructions: added });
    if (!systemOf(first).includes(added)) return failed('The added text is not in the system prompt.', first);

    if (features.includes('resume')) {
      // A new text, since vendors store the first one with the conversation.
      const options = { label: 'The resumed turn', resume: first.result.sessionId, instructions: later };
      if (!options.resume) throw inconclusive('The first turn gave no session id.');
      const resumed = await runTurn(answer, options);
      if (!systemOf(resumed).includes(later))
        return failed('After a resume, the added text is not in the system prompt.', resumed);
    }
    if (!features.includes('systemPrompt')) return { observed: 'partial', graded: true };

    // The first turn is the control. Vendors keep a few lines about the tools and the machine, so not all must go.
    const replaced = await runTurn(answer, {
      label: 'The turn with a replacement',
      systemPrompt: replacement,
    });
    const displaced = systemOf(first)
      .split('\n')
      .filter((line) => !line.includes(added) && !systemOf(replaced).includes(line));
    return judge(
      replaced,
      [systemOf(replaced).includes(replacement), 'The replacement is not in the system prompt.'],
      [
        displaced.join('\n').length > systemOf(first).length / 4,
        "The vendor's system prompt is much the same under a replacement as under an addition.",
      ],
    );
  },
});
