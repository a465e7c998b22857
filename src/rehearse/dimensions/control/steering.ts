import { nonce } from '../../../lab/model/nonce.js';
import type { Turn } from '../../../turn/turn.js';
import { allowShell, judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const steering: Definition<'steering'> = withOwnScenario({
  name: 'steering',
  meaning: 'A running turn takes a further message',
  evidence: 'A message sent during the turn appears in a later request',
  needs: 'steer',
  async run({ runTurn, adapter, redirect }) {
    const [message, answer] = [nonce(), nonce()];
    let unsteered: Turn | undefined;
    const turn = await runTurn(
      ({ holds, toolResults }) => {
        unsteered?.steer(`Also consider ${message}.`);
        unsteered = undefined;
        if (holds(message)) return { text: answer };
        return toolResults === 0 ? { call: redirect.shell('sleep 0.2') } : { text: 'Nothing was added.' };
      },
      {
        ...allowShell(adapter),
        onStart(started) {
          unsteered = started;
        },
      },
    );
    return judge(
      turn,
      [turn.sent(message), 'The message never reached the model.'],
      [turn.result.ok && turn.result.text === answer, 'The result is not the answer to the message.'],
    );
  },
});
