import type { EntryOf } from '../journal/entries.js';
import type { Evidence, Proof } from '../schemas.js';

type EndedCheck = EntryOf<'check_ended'>;
type Outcome = EndedCheck | EntryOf<'evidence'>;

/**
 * The latest outcome of each thing that was judged. A check is known by its command and revision, whatever its
 * label, and a script's word by its label, so the script can never overrule a check.
 */
function latest<Item extends Outcome>(outcomes: readonly Item[]): Item[] {
  return [...new Map(outcomes.map((item) => [subject(item), item])).values()];
}

const subject = (item: Outcome): string =>
  JSON.stringify(item.type === 'evidence' ? [item.label] : [item.command, item.rev]);

const checksIn = (outcomes: readonly Outcome[]): EndedCheck[] =>
  outcomes.filter((item): item is EndedCheck => item.type === 'check_ended' && !item.advisory);

/** The checks whose latest outcome is not a pass, but for advisory ones. */
export function failingChecks(outcomes: readonly Outcome[]): EndedCheck[] {
  return latest(checksIn(outcomes)).filter(({ status }) => status !== 'passed');
}

/** The checks, advisory ones too, that ran and failed the last time. */
export function lastFailures(outcomes: readonly Outcome[]): EndedCheck[] {
  const checks = outcomes.filter((item): item is EndedCheck => item.type === 'check_ended');
  return latest(checks).filter(({ status }) => status === 'failed');
}

/** Whether a check has named a criterion, this time or another. */
export function bearsOnCriterion(check: EndedCheck, outcomes: readonly Outcome[]): boolean {
  return outcomes.some((other) => other.acceptanceIds.length > 0 && subject(other) === subject(check));
}

/** The latest outcomes, and those that stand for a criterion although the command ran again without naming it. */
export function decidingChecks(outcomes: readonly Outcome[]): EndedCheck[] {
  const checks = checksIn(outcomes);
  const ids = new Set(checks.flatMap(({ acceptanceIds }) => acceptanceIds));
  const deciding = new Set([...latest(checks), ...[...ids].flatMap((id) => latest(bearingOn(id, checks)))]);
  return checks.filter((check) => deciding.has(check));
}

const bearingOn = <Item extends Outcome>(id: string, outcomes: readonly Item[]): Item[] =>
  outcomes.filter(({ acceptanceIds }) => acceptanceIds.includes(id));

const sourceOf = ({ type }: Outcome): Evidence['source'] => (type === 'evidence' ? 'workflow' : 'engine');

export function judgeCriteria(
  criteria: EntryOf<'run_started'>['acceptance'],
  outcomes: readonly Outcome[],
): Proof['criteria'] {
  return criteria.map(({ id, statement }) => {
    const standing = latest(bearingOn(id, outcomes));
    const having = (wanted: Outcome['status']): Outcome[] =>
      standing.filter(({ status }) => status === wanted);
    const [failed, passed] = [having('failed'), having('passed')];
    const status = failed.length > 0 ? 'unsatisfied' : passed.length > 0 ? 'satisfied' : 'unknown';
    return {
      id,
      statement,
      status,
      sources: [...new Set((failed.length > 0 ? failed : passed).map(sourceOf))],
    };
  });
}

export function toEvidence(outcome: Outcome): Evidence {
  const { label, status, acceptanceIds } = outcome;
  const common = { source: sourceOf(outcome), label, status, acceptanceIds };
  if (outcome.type === 'evidence') return common;
  const { command, rev, advisory, tree, exitCode, timedOut, durationMs, replayed, output } = outcome;
  const facts = { command, rev, advisory, tree, exitCode, timedOut, durationMs, replayed };
  return { ...common, ...facts, outputDigest: output?.digest };
}
