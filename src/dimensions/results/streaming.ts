import { setTimeout as sleep } from 'node:timers/promises';
import { nonce } from '../../model/nonce.js';
import { judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

/** Waited out only if no delta comes. */
const HOLD_MS = 6000;

export const streaming: Definition<'streaming'> = withOwnScenario({
  name: 'streaming',
  group: 'Results',
  meaning: 'Text arrives while the model is still writing',
  evidence: 'A delta is seen while the server holds the reply open',
  async run({ runTurn }) {
    const first = nonce();
    let streamed = '';
    let release = (_: boolean): void => {};
    const seen = new Promise<boolean>((resolve) => {
      release = resolve;
    });
    const turn = await runTurn(
      () => {
        void sleep(HOLD_MS, false, { ref: false }).then(release);
        // The space lets a vendor that waits for whole words pass the first one on.
        return { text: [`${first} `, 'and the rest.'], hold: seen };
      },
      {
        onEvent(event) {
          if (event.type === 'text_delta') streamed += event.text;
          if (streamed.includes(first) || event.type === 'result') release(streamed.includes(first));
        },
      },
    );
    return judge(turn, [await seen, 'No delta came while the reply was open.']);
  },
});
