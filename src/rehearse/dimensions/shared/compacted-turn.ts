import { setTimeout as sleep } from 'node:timers/promises';
import { deferred } from '../../../base/settle.js';
import { nonce } from '../../../lab/model/nonce.js';
import { allowShell, inconclusive } from '../../scenario/evidence.js';
import type { ObservedTurn } from '../../scenario/fixture.js';
import type { DimensionScenario } from './definition.js';

/** The first signal and the request travel by different ways, so the reply waits this long for it. */
const SIGNAL_WAIT_MS = 5000;

/** Some releases decline to compact a conversation of few messages or few tokens. */
const ROUNDS = 2;
const USAGE = { inputTokens: 30_000 };

export const NO_SUMMARY = 'No summary was asked for.';

export interface CompactedTurn {
  first: ObservedTurn;
  /** The turn that resumes it. */
  next?: ObservedTurn;
  /** A nonce in the model's first reply, since vendors keep the user's own words and the latest messages. */
  old: string;
  summary: string;
  /** The phases that were signalled before and after the summary was given. Absent if none was asked for. */
  signals?: { before: string[]; after: string[] };
}

/** A turn that is asked to compact, and one more after it. */
export const compactedTurn: DimensionScenario<CompactedTurn> = {
  name: 'compactedTurn',
  needs: 'compact',
  slow: true,
  async run({ runTurn, adapter, redirect }) {
    const [old, summary] = [nonce(), nonce()];
    const rounds = adapter.profile.notApplicable?.toolEvidence ? 0 : ROUNDS;
    const order: string[] = [];
    let answered = false;
    const [announced, announce] = deferred();

    const first = await runTurn(
      async ({ holds, toolResults }) => {
        if (!answered || !holds(old)) {
          answered ||= toolResults === rounds;
          const text = toolResults === 0 ? `Remember ${old}.` : 'Noted.';
          return {
            text,
            call: toolResults < rounds ? redirect.shell('echo ready') : undefined,
            usage: USAGE,
          };
        }
        await Promise.race([announced, sleep(SIGNAL_WAIT_MS, undefined, { ref: false })]);
        order.push('summary');
        return { text: `Summary: ${summary}`, usage: USAGE };
      },
      {
        label: 'The turn that compacts',
        ...allowShell(adapter),
        onStart: (turn) => turn.compact(),
        onEvent(event) {
          if (event.type !== 'compaction') return;
          order.push(event.phase);
          announce();
        },
      },
    );
    const at = order.indexOf('summary');
    const { error } = first.result;
    if (at === -1 && error?.code === 'vendor')
      throw inconclusive(`The CLI declined to compact: ${error.message}`);
    if (at === -1) return { first, old, summary };
    const { sessionId } = first.result;
    const next = sessionId
      ? await runTurn(() => ({ text: 'Done.' }), {
          label: 'The turn after the compaction',
          resume: sessionId,
        })
      : undefined;
    return { first, next, old, summary, signals: { before: order.slice(0, at), after: order.slice(at) } };
  },
};
