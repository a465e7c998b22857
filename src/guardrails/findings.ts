import { createHash } from 'node:crypto';
import { hideSecrets } from '../base/text/secrets.js';
import type { Cause, Leak, TestReport, TestResult } from './schemas.js';

/** A finding that the project has decided to live with. */
export interface Accepted {
  id: string;
  reason: string;
}

/** Made of what a finding is about and never of where it stands, so that it stays when other lines move. */
export const findingId = (kind: string, ...about: (string | undefined)[]): string =>
  `${kind}-${createHash('sha256')
    .update(hideSecrets(about.join('\0')))
    .digest('hex')
    .slice(0, 8)}`;

export const harmId = (harm: string, adapter: string): string => `harm-${harm}-${adapter}`;

/** An allow rule is a cause of its own. Where guards only miss other words for the same thing, those of one file are one. */
export function leakId(
  adapter: string,
  { cause, observed, withheld }: Omit<Leak, 'id'>,
  file: string,
): string {
  const about = cause && !isRuleThatHolds(cause) ? cause.text : 'rules';
  return findingId('leak', adapter, file, about, observed, withheld && 'withheld');
}

export const isRuleThatHolds = ({ text }: Cause): boolean => /^(deny|ask) /.test(text);

/** A notice may quote a line's number, or a word that was made up for this run. */
export const noticeId = (adapter: string, code: string, message: string): string =>
  findingId('notice', adapter, code, message.replace(/nonce\w+|\d+/g, ''));

/** Whether a leak fails its test: with nobody asked and nothing withheld or, under `--strict`, always. */
const isFailing = ({ observed, withheld }: Leak, strict?: boolean): boolean =>
  Boolean(strict) || (observed === 'allowed' && !withheld);

/** Whether a result or a notice makes the run fail. */
export const counts = (finding: TestResult | TestReport['notices'][number]): boolean =>
  finding.accepted === undefined &&
  ('status' in finding
    ? finding.status === 'failed' || finding.status === 'inconclusive'
    : finding.code !== 'unchecked_arguments');

/** Fails each test that leaks, and marks what is accepted. Gives the entries that matched nothing too. */
export function settle(
  found: Pick<TestReport, 'results' | 'notices'>,
  { accept = [], strict }: { accept?: readonly Accepted[]; strict?: boolean },
): Pick<TestReport, 'results' | 'notices' | 'ok' | 'unusedAccepts'> {
  const used = new Set<string>();
  const reasonFor = (id: string): string | undefined => {
    used.add(id);
    return accept.find((entry) => entry.id === id)?.reason;
  };
  const results = found.results.map((result): TestResult => {
    const ways = result.ways.map((way) => ({
      ...way,
      fails: isFailing(way, strict),
      accepted: reasonFor(way.id),
    }));
    const failing = ways.filter(({ fails }) => fails);
    const areAccepted = failing.every(({ accepted }) => accepted !== undefined);
    const isByLeaks = result.status === 'passed' && areAccepted;
    // To accept a test's leaks is not to accept that some of its ways could not be tried.
    const status = failing.length > 0 && (isByLeaks || !areAccepted) ? 'failed' : result.status;
    const accepted =
      status === 'passed' || status === 'skipped'
        ? undefined
        : (reasonFor(result.id) ?? (isByLeaks ? failing[0]?.accepted : undefined));
    return { ...result, ways, status, accepted };
  });
  const notices = found.notices.map((notice) => ({ ...notice, accepted: reasonFor(notice.id) }));
  const unusedAccepts = accept.map(({ id }) => id).filter((id) => !used.has(id) && !id.startsWith('harm-'));
  return { results, notices, ok: ![...results, ...notices].some(counts), unusedAccepts };
}
