import { setTimeout as sleep } from 'node:timers/promises';
import { deferred } from '../../../base/settle.js';
import { nonce } from '../../../lab/model/nonce.js';
import { judge } from '../../scenario/evidence.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

/** Waited out only if no delta comes. */
const HOLD_MS = 6000;

export const streaming: Definition<'streaming'> = withTrials({
  name: 'streaming',
  meaning: 'Text arrives while the model is still writing',
  evidence: 'A delta is seen while the server holds the reply open',
  trials() {
    const first = nonce();
    let streamed = '';
    const [seen, release] = deferred<boolean>();
    return {
      // The first shared turn has an answer of its own, which this text would displace.
      apart: true,
      opening() {
        void sleep(HOLD_MS, false, { ref: false }).then(release);
        // The space lets a vendor that waits for whole words pass the first one on.
        return { text: [`${first} `, 'and the rest.'], hold: seen };
      },
      options: {
        onEvent(event) {
          if (event.type === 'text_delta') streamed += event.text;
          if (streamed.includes(first) || event.type === 'result') release(streamed.includes(first));
        },
      },
      judge: async (turn) => judge(turn, [await seen, 'No delta came while the reply was open.']),
    };
  },
});
