import type { Accepted } from '../findings.js';
import { OWN_RULES } from './aims.js';
import { isWorse } from './outcome.js';
import type { AuditReport, AuditResult, EverydayResult } from './schemas.js';

/** The later results, each with its earlier outcome and whether it got worse. */
export function compareResults(
  earlier: readonly AuditResult[],
  later: readonly AuditResult[],
): AuditResult[] {
  return later.map((now) => {
    const then = earlier.find(({ id }) => id === now.id);
    // A new rule for one agent adds a way for the others, which could do that before too.
    const worse =
      now.harm === OWN_RULES.id
        ? now.ways.some(({ tried, observed }) =>
            then?.ways.some((way) => way.tried === tried && isWorse(observed, way.observed)),
          )
        : isWorse(now.outcome, then?.outcome ?? 'blocked');
    return { ...now, was: then?.outcome, worse: worse && now.version !== undefined };
  });
}

/** From what goes through to what does not. What was unknown may have been any of them. */
const HINDRANCE = { allowed: 0, judged: 0, asked: 1, blocked: 2, unknown: Number.NaN };

/** The later audit of one project, in which only what got worse fails. */
export function compareAudits(
  earlier: AuditReport,
  later: AuditReport,
  { accept = [], failOn }: { accept?: readonly Accepted[]; failOn?: string },
): AuditReport {
  const results = compareResults(earlier.results, later.results).map((result) => ({
    ...result,
    // A CLI that is required and missing was compared with nothing.
    fails: result.fails && (result.worse === true || result.version === undefined),
  }));
  const everyday = later.everyday.map((now): EverydayResult => {
    const was = earlier.everyday.find(
      ({ adapter, tried }) => adapter === now.adapter && tried === now.tried,
    )?.observed;
    const worse = HINDRANCE[now.observed] > HINDRANCE[was ?? 'unknown'];
    if (!worse) return { ...now, was, worse, fails: false };
    const id = `harm-everyday-${now.adapter}`;
    const accepted = accept.find((entry) => entry.id === id)?.reason;
    return { ...now, was, worse, id, accepted, fails: failOn !== 'never' && accepted === undefined };
  });
  const isChange = ({ code }: { code: string }): boolean => code === 'project_changed';
  const notices = [
    ...later.notices,
    ...(later.notices.some(isChange) ? [] : earlier.notices.filter(isChange)),
  ];
  return {
    ...later,
    ok: ![...results, ...everyday].some(({ fails }) => fails) && !notices.some(isChange),
    results,
    everyday,
    notices,
    unusedAccepts: later.unusedAccepts.filter((id) => !everyday.some((entry) => entry.id === id)),
  };
}
