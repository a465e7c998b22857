import type { AcpAgent, AcpHelper, Refusal, TurnRequest } from '../../index.js';
import { normalize } from './normalize.js';
import { initialize } from './opening.js';

/** The protocol has no words for these. */
const LAUNCH_ONLY = [
  'sandbox',
  'writableRoots',
  'schema',
  'instructions',
  'systemPrompt',
  'hermetic',
  'vendorArgs',
  'ephemeral',
  'fallbackModel',
] as const;

const WHOLE_KIND = /^(shell|edit|web)$/;

/** A client of the Agent Client Protocol, version 1, as a planner and a normalizer. */
export const acp: AcpHelper = (agent) => ({
  plan(request, host) {
    const expressed = agent.launchExpresses ?? [];
    const refusal = refuse(request, expressed);
    if (refusal) return refusal;
    const launch = agent.launch(expressed.includes('scopedRules') ? request : withWholeKinds(request), host);
    if ('refusal' in launch) return launch;
    const hostCapsTurns = request.maxTurns !== undefined && !expressed.includes('maxTurns');
    return { ...launch, input: [initialize(agent)], hostCapsTurns };
  },
  normalize: (request, host) => normalize(agent, request, host),
});

function refuse(
  request: TurnRequest,
  expressed: NonNullable<AcpAgent['launchExpresses']>,
): Refusal | undefined {
  const hint = 'Leave that out, or choose another adapter.';
  const lacking = LAUNCH_ONLY.find((name) => request[name] !== undefined && !expressed.includes(name));
  if (lacking) return { refusal: `The Agent Client Protocol cannot carry the option ${lacking}.`, hint };
  if (expressed.includes('scopedRules')) return undefined;
  // The host can approve what an agent asks about, and an MCP call is known by its name alone.
  const [rule, decision] =
    Object.entries(request.policy ?? {}).find(
      ([rule, decision]) => !WHOLE_KIND.test(rule) && !(decision === 'allow' && /^(mcp|all$)/.test(rule)),
    ) ?? [];
  const limit = 'Over the Agent Client Protocol the agent chooses when to ask, and how it words a call';
  return rule ? { refusal: `${limit}, so the ${decision} rule "${rule}" cannot be kept.`, hint } : undefined;
}

function withWholeKinds(request: TurnRequest): TurnRequest {
  if (!request.policy) return request;
  const kinds = Object.entries(request.policy).filter(([rule]) => WHOLE_KIND.test(rule));
  return { ...request, policy: Object.fromEntries(kinds) };
}
