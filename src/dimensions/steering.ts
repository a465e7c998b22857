// Evidence: a message that is sent while the turn runs appears in a later request of that turn.

import { nonce } from '../model/nonce.js';
import { allowShell, judge, scenario } from '../scenario/scenario.js';
import { requireFeature } from '../turn/options/features.js';
import type { Turn } from '../turn/turn.js';

export const steering = scenario('steering', async ({ play, adapter, redirect }) => {
  requireFeature(adapter, 'steer');
  const [message, answer] = [nonce(), nonce()];
  let unsteered: Turn | undefined;
  const take = await play(
    ({ holds, toolResults }) => {
      unsteered?.steer(`Also consider ${message}.`);
      unsteered = undefined;
      if (holds(message)) return { text: answer };
      return toolResults === 0 ? { call: redirect.shell('sleep 0.2') } : { text: 'Nothing was added.' };
    },
    {
      ...allowShell(adapter),
      direct(turn) {
        unsteered = turn;
      },
    },
  );
  return judge(
    take,
    [take.requests.some(({ holds }) => holds(message)), 'The message never reached the model.'],
    [take.result.ok && take.result.text === answer, 'The result is not the answer to the message.'],
  );
});
