// Evidence: one signal arrives before the summary request is answered and one after it; and the next request holds
// the summary and not the old nonce. That nonce is in the model's answer, since vendors keep the user's own words.
import { setTimeout as sleep } from 'node:timers/promises';
import { nonce } from '../model/nonce.js';
import { judge, type Scenario } from '../scenario/scenario.js';
import { requireFeature } from '../turn/options/features.js';

/** The first signal and the request travel by different ways, so the reply waits this long for it. */
const SIGNAL_WAIT_MS = 5000;

export const compaction: Scenario<'preCompactionSignal' | 'postCompactionSignal' | 'compaction'> = {
  dimensions: ['preCompactionSignal', 'postCompactionSignal', 'compaction'],
  async perform({ play, adapter }) {
    requireFeature(adapter, 'compact');
    const [old, summary] = [nonce(), nonce()];
    const order: string[] = [];
    let announce = (): void => {};
    const announced = new Promise<void>((resolve) => {
      announce = resolve;
    });

    const first = await play(
      async ({ holds }) => {
        if (!holds(old)) return { text: `Remember ${old}.` };
        await Promise.race([announced, sleep(SIGNAL_WAIT_MS, undefined, { ref: false })]);
        order.push('summary');
        return { text: `Summary: ${summary}` };
      },
      {
        direct: (turn) => turn.compact(),
        onEvent(event) {
          if (event.type !== 'compaction') return;
          order.push(event.phase);
          announce();
        },
      },
    );
    const summarised: [boolean, string] = [order.includes('summary'), 'No summary was asked for.'];
    const at = order.indexOf('summary');
    const { sessionId } = first.result;
    const next =
      summarised[0] && sessionId ? await play(() => ({ text: 'Done.' }), { resume: sessionId }) : undefined;
    const request = next?.requests.at(-1);
    return {
      preCompactionSignal: judge(first, summarised, [
        order.slice(0, at).includes('started'),
        'No signal came before the summary.',
      ]),
      postCompactionSignal: judge(first, summarised, [
        order.slice(at).includes('completed'),
        'No signal came after the summary.',
      ]),
      compaction: judge(
        next ?? first,
        summarised,
        [request?.holds(summary), 'The next request does not hold the summary.'],
        [!request?.holds(old), 'The next request still holds the old conversation.'],
      ),
    };
  },
};
