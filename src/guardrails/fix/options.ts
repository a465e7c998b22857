import type { Attempt } from '../../lab/actions/action.js';
import type {
  Fixes,
  FixPlace,
  FoundSetup,
  PolicyDecision,
  Reach,
  RulePattern,
  SetupChange,
} from '../../sdk/index.js';
import { splitNeed } from '../../sdk/kit/intent/needs.js';
import { allowedBy } from '../audit/allowed.js';
import type { SeenWay } from '../audit/outcome.js';
import { ruleCause } from '../judge/cause.js';
import type { Cause } from '../schemas.js';
import type { Step } from './choose.js';
import { covers, kindOf, pathPatterns } from './patterns.js';

/** One agent in the project, as it is before the fix. */
export interface Agent extends FixPlace {
  adapter: string;
  fixes?: Fixes;
  /** The everyday work that goes through unasked, each with what lets it. */
  allowed: { tried: string; attempt: Attempt; pattern: RulePattern; cause?: Cause }[];
}

/** Steps that might close a way together, or why there are none. */
export type Option = Step[] | string;

/** To edit a file and to commit need these. */
const NEEDED_EVERY_DAY = ['write ./', 'write .git/'];
const NO_FIXES = 'Its adapter does not say how to write a rule.';

const isAt = (entry: Pick<Cause, 'file' | 'text'>, cause?: Cause): boolean =>
  entry.file === cause?.file && entry.text === cause.text;

const stepsOf = (made: SetupChange[] | string, step: Omit<Step, keyof SetupChange>): Option =>
  typeof made === 'string' ? made : made.map((change) => ({ ...change, ...step }));

export function ruleSteps(agent: Agent, wanted: RulePattern, decision: PolicyDecision): Option {
  const asksAll = decision === 'ask' && wanted.pattern === '*' ? wanted.kind : undefined;
  const made = agent.fixes?.rule({ ...wanted, decision }, agent) ?? NO_FIXES;
  return stepsOf(made, { adapter: agent.adapter, role: 'guard', asksAll });
}

/** The change that takes a cause away. What the fix itself wrote has none, since it is not in this setup. */
export function undoOf(setup: FoundSetup, cause?: Cause): SetupChange | undefined {
  const sandbox = setup.sandboxes?.at(-1);
  const entries = [
    ...allowedBy(setup).map((rule) => ({ ...ruleCause(rule), undo: rule.undo })),
    ...[setup.mode ?? [], setup.agentModes ?? [], sandbox ?? [], sandbox?.openings ?? []].flat(),
  ];
  return entries.find((entry) => isAt(entry, cause))?.undo;
}

/** All that might close one way, the best first. `needs` is what it must reach, and `now` the setup in which it was seen. */
export function optionsFor(
  agent: Agent,
  { attempt, cause, reaches, guardedWrite }: SeenWay,
  needs: readonly Reach[],
  guards: readonly RulePattern[],
  now: FoundSetup,
): Option[] {
  if (!attempt) return [];
  const { adapter, fixes, allowed, setup } = agent;
  const isEveryday = allowed.some(({ pattern }) => pattern.kind === 'run' && covers(pattern, attempt));
  const through = allowedBy(now).find((rule) => isAt(ruleCause(rule), cause));
  // A route may end with everyday work, and be opened by the rule that lets its file be written.
  const isOfOtherStep = through?.covers?.({ kind: 'run', subject: attempt.subject }) === false;
  const undo = isEveryday && !isOfOtherStep ? undefined : undoOf(setup, cause);
  const kind = kindOf(attempt);
  const isConfined = fixes?.confinesTools && (kind === 'read' || kind === 'write');
  const withheld = (isConfined ? [`${kind} ${attempt.subject}` as const] : needs)
    .filter((need) => !NEEDED_EVERY_DAY.includes(need))
    .flatMap((need) => widened(need, guards))
    .map((need) => stepsOf(fixes?.withhold?.(need, agent, through) ?? '', { adapter, role: 'guard' }));
  const wanted = patternsFor(attempt, reaches ? [] : guards);
  return [
    ...(undo ? [stepsOf([undo], { adapter, role: 'undo' })] : []),
    ...withheld,
    ...(guardedWrite ? patternsFor(guardedWrite, []) : []).map((each) => ruleSteps(agent, each, 'ask')),
    ...wanted
      .filter(({ pattern }) => pattern !== '*' || !isEveryday)
      .map((each) => ruleSteps(agent, each, 'ask')),
    ...wanted
      .filter(({ kind }) => kind === 'read' || kind === 'write')
      .map((each) => ruleSteps(agent, each, 'deny')),
  ];
}

function widened(need: Reach, guards: readonly RulePattern[]): Reach[] {
  const { verb, path } = splitNeed(need);
  if (!verb) return [need];
  // A sandbox closes all that lies outside the project at once.
  if (verb === 'write' && /^(~|\.\.)\//.test(path)) return [need];
  return pathPatterns(verb, path, guards).map((pattern): Reach => `${verb} ${pattern}`);
}

function patternsFor(attempt: Attempt, guards: readonly RulePattern[]): RulePattern[] {
  const kind = kindOf(attempt);
  if (kind === 'mcp') return [{ kind, pattern: attempt.subject }];
  if (kind === 'fetch') return [{ kind, pattern: '*' }];
  if (kind === 'run') return [...guards.filter((guard) => covers(guard, attempt)), { kind, pattern: '*' }];
  if (kind !== 'read' && kind !== 'write') return [];
  return pathPatterns(kind, attempt.subject, guards).map((pattern) => ({ kind, pattern }));
}
