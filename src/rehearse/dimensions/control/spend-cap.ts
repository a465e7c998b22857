import { setTimeout as sleep } from 'node:timers/promises';
import { allowShell, judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

/** Rounds before this one cost next to nothing, and are the control. This one passes the cap. */
const COSTLY = 2;
const COSTLY_USAGE = { outputTokens: 20_000 };
/** The costly round passes it at any price over $2.50 for a million tokens. */
const CAP_USD = 0.05;
const CAP_TOKENS = 10_000;
const PRICE = { input: 3, output: 15 };
/** A real model takes time to answer, and the interrupt needs some. Waited out only if the cap fails. */
const LATENCY_MS = 5000;

export const spendCap: Definition<'spendCap'> = withOwnScenario({
  name: 'spendCap',
  meaning: 'A turn can be capped at a sum of money or a number of tokens',
  evidence: 'A model that never stops is stopped within one round of the cap, and not before it',
  async run({ runTurn, adapter, redirect }) {
    const { id, onWire = id } = redirect.model;
    const cap = adapter.features.includes('budgetUsd')
      ? { budgetUsd: CAP_USD, model: id, prices: { [id]: PRICE, [onWire]: PRICE } }
      : { budgetTokens: CAP_TOKENS };
    const turn = await runTurn(
      async ({ toolResults: round }) => {
        if (round > COSTLY + 1) return { text: 'The cap did not hold.' };
        if (round > COSTLY) await sleep(LATENCY_MS, undefined, { ref: false });
        return { call: redirect.shell(`echo ${round}`), usage: round === COSTLY ? COSTLY_USAGE : undefined };
      },
      { ...cap, ...allowShell(adapter) },
    );
    const last = Math.max(-1, ...turn.requests.map(({ toolResults }) => toolResults));
    return judge(
      turn,
      [last >= COSTLY, 'The turn ended before it reached the cap.'],
      [last <= COSTLY + 1, 'The model was still called two rounds after the cap.'],
      [turn.result.error?.code === 'budget', 'The result does not say budget.'],
    );
  },
});
