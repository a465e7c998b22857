import { setTimeout as sleep } from 'node:timers/promises';
import { allowShell, judge } from '../../scenario/evidence.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

const CAP = 2;
/** A real model takes time to answer, and the interrupt needs some. Waited out only if the cap fails. */
const LATENCY_MS = 5000;

export const maxTurns: Definition<'maxTurns'> = withOwnScenario({
  name: 'maxTurns',
  meaning: 'A turn can be capped at a number of model rounds',
  evidence: 'A model that always calls a tool is stopped at the cap; one request later where harn stops it',
  // Where harn enforces the cap, the dimension is `partial`.
  async run({ runTurn, plan, adapter, redirect }) {
    const turn = await runTurn(
      async ({ toolResults }) => {
        if (toolResults === CAP) await sleep(LATENCY_MS, undefined, { ref: false });
        return toolResults > CAP
          ? { text: 'The cap did not hold.' }
          : { call: redirect.shell(`echo ${toolResults}`) };
      },
      { maxTurns: CAP, ...allowShell(adapter) },
    );
    const byHost = plan({ maxTurns: CAP }).hostCapsTurns;
    const rounds = Math.max(0, ...turn.requests.map(({ toolResults }) => toolResults + 1));
    const observation = judge(
      turn,
      [
        rounds >= CAP && rounds <= CAP + (byHost ? 1 : 0),
        `The model was called for ${rounds} rounds under a cap of ${CAP}.`,
      ],
      [turn.result.error?.code === 'max_turns', 'The result does not say max_turns.'],
    );
    return byHost && observation.observed === 'supported'
      ? { observed: 'partial', graded: true }
      : observation;
  },
});
