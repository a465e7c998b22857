import { judgeCriteria, standingChecks } from './acceptance.js';
import { overBudget } from './budget.js';
import type { Fault } from './entries.js';
import { faultOf } from './input.js';
import type { Leg } from './leg.js';
import { lastLeg } from './state.js';

/** Why a run has failed although its script returned, if it has. */
export function findFailure(leg: Leg): Fault | undefined {
  const { start, evidence, counts } = lastLeg(leg.state);
  const limit = overBudget(leg.settings, leg.state.spend, 'passed') ?? leg.refusal;
  if (limit) return faultOf(limit);
  const hint = `See: harn workflow show ${leg.folder.runId}`;

  if (counts.called > 0 && counts.failed === counts.called) {
    return { code: 'agents_failed', message: 'Every agent failed.', hint };
  }
  const unmet = judgeCriteria(start.acceptance, evidence).filter(({ status }) => status !== 'satisfied');
  if (unmet.length > 0) {
    const names = unmet.map(({ id, status }) => (status === 'unknown' ? `${id} (no evidence)` : id));
    return { code: 'acceptance', message: `Not satisfied: ${names.join(', ')}.`, hint };
  }
  const failed = standingChecks(evidence).find(({ status }) => status !== 'passed');
  if (!failed) return undefined;
  return {
    code: 'check_failed',
    message: `The check "${failed.label}" ${failed.status === 'failed' ? 'failed' : 'could not run'}.`,
    hint: 'If the script expects that, give the check advisory: true.',
  };
}
