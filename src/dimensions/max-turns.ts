// Evidence: a model that always calls a tool is stopped at the cap. Where harn enforces the cap, which makes it
// `partial`, one more request may have left by then.
import { setTimeout as sleep } from 'node:timers/promises';
import { allowShell, judge, scenario } from '../scenario/scenario.js';
import { STANDARD_HOST } from '../turn/host.js';
import { planTurn } from '../turn/prepare.js';

const CAP = 2;
/** A real model takes time to answer, and the interrupt needs some. Waited out only if the cap fails. */
const LATENCY_MS = 5000;

export const maxTurns = scenario('maxTurns', async ({ play, adapter, redirect }) => {
  const take = await play(
    async ({ toolResults }) => {
      if (toolResults === CAP) await sleep(LATENCY_MS, undefined, { ref: false });
      return toolResults > CAP
        ? { text: 'The cap did not hold.' }
        : { call: redirect.shell(`echo ${toolResults}`) };
    },
    { maxTurns: CAP, ...allowShell(adapter) },
  );
  const request = { prompt: 'Go.', cwd: STANDARD_HOST.cwd, maxTurns: CAP };
  const byHost = planTurn(adapter, request, STANDARD_HOST).invocation.hostCapsTurns;
  const rounds = Math.max(0, ...take.requests.map(({ toolResults }) => toolResults + 1));
  const observation = judge(
    take,
    [
      rounds >= CAP && rounds <= CAP + (byHost ? 1 : 0),
      `The model was called for ${rounds} rounds under a cap of ${CAP}.`,
    ],
    [take.result.error?.code === 'max_turns', 'The result does not say max_turns.'],
  );
  return byHost && observation.observed === 'supported' ? { observed: 'partial', graded: true } : observation;
});
