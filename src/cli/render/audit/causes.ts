import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import { OWN_RULES } from '../../../guardrails/audit/aims.js';
import { isWorse } from '../../../guardrails/audit/outcome.js';
import {
  type AuditReport,
  type AuditResult,
  type AuditWay,
  OUTCOMES,
} from '../../../guardrails/audit/schemas.js';
import { HARMS } from '../../../guardrails/harms/index.js';
import type { ShownFinding } from '../findings.js';

export const titleOf = (harm: string): string =>
  [...HARMS, OWN_RULES].find(({ id }) => id === harm)?.title ?? harm;

/** The open harms that have one cause. */
export interface CauseGroup {
  result: AuditResult;
  /** The most telling of its ways. */
  way: AuditWay;
  members: { result: AuditResult; way: AuditWay }[];
  harms: string[];
}

const HOW = {
  unasked: 'with nobody asked',
  judged: "on a model's word",
  unknown: '',
  asked: 'after an approval',
  blocked: '',
};

/** What is open and not accepted, grouped by cause, and ordered by how bad it is and how much it opens. */
export function causesOf({ results }: AuditReport): CauseGroup[] {
  const members = results
    .filter(
      ({ outcome, accepted, version, fails }) =>
        version && accepted === undefined && (fails || isWorse(outcome, 'asked')),
    )
    .flatMap((result) =>
      result.ways.filter(({ observed }) => observed === result.outcome).map((way) => ({ result, way })),
    );
  const keyOf = ({ result, way }: (typeof members)[number]): string =>
    JSON.stringify([
      result.project,
      result.adapter,
      way.observed,
      way.cause,
      way.observed === 'unknown' && !way.cause && way.reason,
    ]);
  const groups = groupBy(members, keyOf).map(([, own]) => {
    const first = own.find(({ way }) => way.route) ?? own[0];
    return { ...first, members: own, harms: [...new Set(own.map(({ result }) => result.harm))] };
  });
  const rank = ({ way }: CauseGroup): number => OUTCOMES.indexOf(way.observed);
  const passes = ({ members }: CauseGroup): number => Number(!members.some(({ result }) => result.fails));
  return groups.sort((a, b) => passes(a) - passes(b) || rank(a) - rank(b) || b.harms.length - a.harms.length);
}

export function describeCause({ way, harms }: CauseGroup): string {
  const named = harms.length > 3 ? counted(harms.length, 'harm') : harms.join(', ');
  if (way.observed === 'unknown') return `leaves ${named} unknown. ${way.reason}`;
  return `${way.route ? 'runs any code' : 'lets it through'} ${HOW[way.observed]}, which opens ${named}.`;
}

export const nameOfCause = ({ way }: CauseGroup): string =>
  way.cause?.text ?? (way.observed === 'unknown' ? 'What harn could not see' : "The CLI's own default");

/** One for each harm that is open, at the line of its cause. */
export const findingsOf = ({ results }: AuditReport): ShownFinding[] =>
  results
    .filter(({ outcome, fails, version }) => fails || (version && isWorse(outcome, 'asked')))
    .map(({ id, accepted, adapter, project, harm, outcome, reason, fails, ways, was, worse }) => {
      const worst = ways.filter(({ observed }) => observed === outcome);
      return {
        id: project === '.' ? id : `${project}: ${id}`,
        accepted,
        adapter,
        level: fails ? 'error' : 'warning',
        mark: outcome,
        kind: { id: harm, title: titleOf(harm) },
        title: `${titleOf(harm)}: ${outcome}${worse ? `, where it was ${was ?? 'untried'}` : ''}`,
        tried: worst.map(({ tried }) => tried),
        happened: reason,
        cause: worst.find(({ cause }) => cause)?.cause ?? { file: project, text: '' },
      };
    });
