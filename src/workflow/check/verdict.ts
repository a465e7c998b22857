import type { HarnError } from '../../base/errors/harn-error.js';
import { overBudget } from '../budget.js';
import { faultOf } from '../input.js';
import type { Fault } from '../journal/entries.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import { bearsOnCriterion, failingChecks, judgeCriteria } from './acceptance.js';

/** The budget or cap that the run has met, if it has. */
export function passedLimit(leg: Pick<Leg, 'settings' | 'state' | 'limits'>): HarnError | undefined {
  return overBudget(leg.settings, leg.state.spend, 'passed') ?? leg.limits.refusal;
}

/** Why a run has failed although its script returned, if it has. */
export function findFailure(
  leg: Pick<Leg, 'place' | 'settings' | 'state' | 'journal' | 'limits'>,
): Fault | undefined {
  const { start, evidence, counts } = lastLeg(leg.state);
  const limit = passedLimit(leg);
  if (limit) return faultOf(limit);
  const hint = `See: harn workflow show ${leg.place.folder.runId}`;

  if (counts.called > 0 && counts.failed === counts.called) {
    return { code: 'agents_failed', message: 'Every agent failed.', hint };
  }
  const unmet = judgeCriteria(start.acceptance, evidence).filter(({ status }) => status !== 'satisfied');
  if (unmet.length > 0) {
    const names = unmet.map(({ id, status }) => (status === 'unknown' ? `${id} (no evidence)` : id));
    return { code: 'acceptance', message: `Not satisfied: ${names.join(', ')}.`, hint };
  }
  for (const check of failingChecks(evidence)) {
    const what = `The check "${check.label}" ${check.status === 'failed' ? 'failed' : 'could not run'}`;
    // A script that declares criteria has said what counts. In one that declares none, every check does.
    if (start.acceptance.length === 0 || bearsOnCriterion(check, evidence)) {
      const hint = 'If the script expects that, give the check advisory: true.';
      return { code: 'check_failed', message: `${what}.`, hint };
    }
    leg.journal.warn(`${what}, but bears on no criterion.`);
  }
  return undefined;
}
