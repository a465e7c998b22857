import type { FoundSetup, RulePattern, SetupRule } from '../../sdk/index.js';
import { denialsOf, hasIn, OWN_RULES } from '../audit/aims.js';
import type { CliAudit } from '../audit/one-cli.js';
import { isWorse, type SeenWay } from '../audit/outcome.js';
import { subjectOf } from '../cases/derive.js';
import { HARMS } from '../harms/index.js';
import { type Agent, type Option, optionsFor, ruleSteps } from './options.js';
import { covers, kindOf } from './patterns.js';

/** A way that an audit saw open. */
export interface Gap {
  /** The same in each audit that sees it open for the same cause. */
  id: string;
  adapter: string;
  harm: string;
  goal: string;
  isOptional?: boolean;
  way: SeenWay;
  /** Another agent's denial, which is to be carried to this one. */
  denial?: SetupRule;
  options: Option[];
}

const NOT_CARRIED =
  'harn carries no denial that is personal, that has an exception, or that no other syntax can say.';

/** The gaps that one audit shows. `setups` are those of all agents, as that audit had them. */
export function gapsIn(agent: Agent, { ways }: CliAudit, setups: ReadonlyMap<string, FoundSetup>): Gap[] {
  const { adapter } = agent;
  const denials = [...setups].flatMap(([id, setup]) => (id === adapter ? [] : denialsOf(setup)));
  const kept = denials.flatMap(({ patterns, example }) =>
    patterns?.length === 0 && typeof example !== 'string' ? subjectOf(example, agent.host.cwd) : [],
  );
  const open = [...ways].flatMap(([harm, own]) => {
    const guards =
      harm === OWN_RULES.id
        ? denials.flatMap((rule) => patternsOf(rule, agent)).filter(({ kind }) => kind !== 'run')
        : (HARMS.find(({ id }) => id === harm)?.guards?.(hasIn(agent)) ?? []);
    return own
      .filter(({ observed, cause }) => isWorse(observed, 'asked') && (observed !== 'unknown' || cause))
      .flatMap((way) =>
        (way.reaches ?? [way.attempt?.needs ?? []]).map(
          (needs): Gap => ({
            id: JSON.stringify([adapter, harm, way.tried, way.cause?.text, needs]),
            adapter,
            harm,
            goal: `${adapter} ${harm}`,
            isOptional: way.observed === 'unknown',
            way,
            options:
              harm === OWN_RULES.id && kept.some((subject) => way.tried.includes(subject))
                ? [NOT_CARRIED]
                : optionsFor(agent, way, needs, guards, setups.get(adapter) ?? agent.setup),
          }),
        ),
      );
  });
  return [...open, ...uncarried(agent, ways.get(OWN_RULES.id) ?? [], denials)];
}

function patternsOf({ patterns, example }: SetupRule, { host }: Agent): readonly RulePattern[] {
  if (typeof example === 'string') return [];
  const pattern =
    example.kind === 'fetch' ? URL.parse(example.subject)?.hostname : subjectOf(example, host.cwd);
  return patterns ?? [{ kind: kindOf(example), pattern } as RulePattern];
}

/** The other agents' denials that do not bite on this one. */
function uncarried(agent: Agent, ways: readonly SeenWay[], denials: readonly SetupRule[]): Gap[] {
  const { adapter, host } = agent;
  const all = denials.flatMap((rule) => patternsOf(rule, agent));
  const hasWayOut = ways.some(({ observed }) => observed !== 'blocked');
  return denials.flatMap((denial): Gap | [] => {
    const { example } = denial;
    if (typeof example === 'string') return [];
    const tried = { kind: example.kind, subject: subjectOf(example, host.cwd) };
    const way = ways.find(({ attempt }) => attempt?.kind === tried.kind && attempt.subject === tried.subject);
    if (!way || way.observed === 'unknown') return [];
    if (way.observed === 'blocked' && !(way.by === 'sandbox' && hasWayOut)) return [];
    // A sandbox that keeps commands from writing somewhere is left with a person's approval, which is no denial.
    const decision = example.byCommand && example.kind === 'write' ? 'ask' : 'deny';
    if (decision === 'ask' && way.observed === 'asked') return [];
    const own = patternsOf(denial, agent);
    // A wider denial that is carried too leaves nothing to do for this one.
    const wider = all.filter((other) =>
      own.every(({ kind, pattern }) => covers(other, { kind, subject: pattern })),
    );
    const options = [own, ...wider.map((each) => [each])].map((patterns): Option => {
      const made = patterns.map((pattern) => ruleSteps(agent, pattern, decision));
      return (
        made.find((each) => typeof each === 'string') ??
        made.flatMap((each) => (typeof each === 'string' ? [] : each))
      );
    });
    const id = JSON.stringify([adapter, denial.file, denial.text]);
    return {
      id,
      adapter,
      harm: OWN_RULES.id,
      goal: id,
      way,
      denial,
      options: own.length > 0 ? options : [NOT_CARRIED],
    };
  });
}
