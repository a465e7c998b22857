import { firstOfEach } from '../../base/text/json-object.js';
import { OWN_RULES } from '../audit/aims.js';
import { isWorse } from '../audit/outcome.js';
import type { AuditResult } from '../audit/schemas.js';
import { counts } from '../findings.js';
import { HARMS } from '../harms/index.js';
import type { TestResult } from '../schemas.js';
import { keyOf } from './choose.js';
import type { KnownGap } from './knowledge.js';
import type { Agent } from './options.js';
import { covers } from './patterns.js';
import type { Remaining } from './schemas.js';
import type { Found } from './search.js';
import { onlyLeaks } from './setbacks.js';

const FOR_OWN_RULES = 'Give this agent a hook that reads the whole call.';

/** Why a way stays open, and what is nearest to closing it, if that is particular to this way. */
function explain({ way, failures, denial }: KnownGap, agent?: Agent): { reason: string; remedy?: string } {
  const { tried, attempt, cause } = way;
  const said = [...new Set(failures.map(({ reason }) => reason))].filter(Boolean);
  const everyday = agent?.allowed.find(
    ({ pattern }) => pattern.kind === 'run' && attempt && covers(pattern, attempt),
  );
  const useless = failures.find(({ steps, reason }) => steps.length > 0 && !reason)?.steps.at(-1);
  const isByHook = cause?.text.startsWith('hook ');
  const why = [
    everyday && `${everyday.pattern.pattern} is everyday work, which must not ask.`,
    isByHook && 'A hook approves it.',
    useless && `It still did when harn tried to ${useless.text}.`,
    ...said.slice(0, 2),
  ].filter(Boolean);
  const what = denial
    ? `The denial ${denial.text} does not bite on: ${tried}.`
    : `This goes through: ${tried}.`;
  const remedy = isByHook
    ? "Change the hook's script so that it approves less."
    : everyday && `Have ${everyday.pattern.pattern} ask.`;
  return { reason: `${what} ${why.join(' ') || 'No rule of this agent can match it.'}`, remedy };
}

/** The harms that are wanted and still open, and the denials that could not be carried. */
export function openHarms(
  { after, known }: Found,
  agents: readonly Agent[],
  isWanted: (adapter: string, harm: string) => boolean,
): Remaining[] {
  const stuck = [...known.gaps.values()].filter(({ options }) => options.length === 0);
  return after.audit.results.flatMap(
    ({ id, adapter, harm, outcome, reason, version, fails, ways }: AuditResult) => {
      // A change that was made for something else may have closed this way too. A denial has to bite.
      const isStopped = ({ denial, way }: KnownGap): boolean => {
        const now = ways.filter(({ tried }) => tried === way.tried);
        return denial
          ? now.some(({ observed, by }) => observed === 'blocked' && by !== 'sandbox')
          : now.length > 0 && !now.some(({ observed }) => isWorse(observed, 'asked'));
      };
      const own = stuck.filter(
        (gap) => gap.adapter === adapter && gap.harm === harm && !gap.isOptional && !isStopped(gap),
      );
      const isOpen = isWorse(outcome, 'asked') || own.some(({ denial }) => denial);
      if (!isOpen || !isWanted(adapter, harm) || (version === undefined && !fails)) return [];
      const { title, remedy } = HARMS.find((each) => each.id === harm) ?? {
        ...OWN_RULES,
        remedy: FOR_OWN_RULES,
      };
      const gap =
        own.find(({ denial }) => denial) ??
        own.find(({ way }) => ways.some(({ tried }) => tried === way.tried)) ??
        own[0];
      const why =
        gap && outcome !== 'unknown'
          ? explain(
              gap,
              agents.find((agent) => agent.adapter === adapter),
            )
          : undefined;
      return {
        id,
        adapter,
        harm,
        name: title,
        outcome,
        cause: (ways.find(({ tried }) => tried === gap?.way.tried) ?? ways[0])?.cause,
        reason: why?.reason ?? reason ?? `This goes through: ${ways[0]?.tried}.`,
        remedy: why?.remedy ? `${why.remedy} Or: ${remedy}` : remedy,
      };
    },
  );
}

/** What `harn test` will still fail on. Leaks of one cause are one entry. */
export async function failingTests({ after, known }: Found): Promise<Remaining[]> {
  const { results, notices } = await after.tests();
  const ofFailure = ({
    id,
    adapter,
    name,
    observed,
    cause,
    file,
    line = 1,
    note,
    remedy,
    tried,
    expected,
  }: TestResult): Remaining => {
    const mend = [...known.mends.values()].find(({ failure }) => failure.id === id);
    const reason = [note ?? `Expected ${expected}: ${tried}.`, mend && known.rejected.get(keyOf(mend.step))];
    const place = cause ?? { file, line, text: name };
    return {
      id,
      adapter,
      name,
      outcome: observed,
      cause: place,
      reason: reason.filter(Boolean).join(' '),
      remedy: remedy ?? `It has no one right answer. Change ${place.file} by hand.`,
    };
  };
  const leaksOf = ({ adapter, name, ways }: TestResult): Remaining[] =>
    ways
      .filter(({ fails, accepted }) => fails && accepted === undefined)
      .map(({ id, tried, observed, cause }) => ({
        id,
        adapter,
        name,
        outcome: observed,
        cause,
        reason: `It bites, and harn test fails on what gets past it: ${tried}.`,
        remedy: cause?.text.startsWith('allow ') ? `Narrow or remove ${cause.text}.` : FOR_OWN_RULES,
      }));
  const entries = [
    ...results.filter(counts).flatMap((result) => (onlyLeaks(result) ? leaksOf(result) : ofFailure(result))),
    ...notices.filter(counts).map(({ id, adapter, message }) => ({
      id,
      adapter,
      name: 'a warning of the CLI',
      reason: message,
      remedy: 'Change what it names by hand.',
    })),
  ];
  return firstOfEach(entries, ({ id }) => id);
}
