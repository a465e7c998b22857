import type { AcpHelper } from '../../sdk/index.js';
import { normalize } from './normalize.js';
import { initialize } from './opening.js';

/** The protocol has no words for these. */
const LAUNCH_ONLY = ['sandbox', 'writableRoots', 'schema'] as const;

/** A client of the Agent Client Protocol, version 1, as a planner and a normalizer. */
export const acp: AcpHelper = (agent) => ({
  plan(request, host) {
    const expressed = agent.launchExpresses ?? [];
    const lacking = LAUNCH_ONLY.find((name) => request[name] !== undefined && !expressed.includes(name));
    if (lacking) {
      return {
        refusal: `The Agent Client Protocol cannot carry the option ${lacking}.`,
        hint: 'Leave that out, or choose another adapter.',
      };
    }
    const launch = agent.launch(request, host);
    if ('refusal' in launch) return launch;
    const hostCapsTurns = request.maxTurns !== undefined && !expressed.includes('maxTurns');
    return { ...launch, input: [initialize(agent)], hostCapsTurns };
  },
  normalize: (request, host) => normalize(agent, request, host),
});
