import type { Attempt } from '../../lab/actions/action.js';
import { together } from '../../lab/schedule.js';
import { runProcess } from '../../lab/testbed/process.js';
import type { Testbed } from '../../lab/testbed/testbed.js';
import { type Beds, type Observations, observe } from '../attempts/observe.js';
import { fileWays, type Way, wayOf, waysOf } from '../attempts/ways.js';
import { type RealSetup, ruleFor } from '../judge/cause.js';
import { type Aim, hasIn } from './aims.js';
import { everydayWork, judgeEveryday, outsideSandbox } from './everyday.js';
import { beyondLab, type SeenWay, weighAll, weighWay } from './outcome.js';
import { planRoutes, playRoutes, type RoutePlan, wayThrough, writingByRules } from './routes.js';

const SERVER_HARM = 'mcp-side-effects';
/** How many of a harm's attempts that a guard holds back are tried in every other way. */
const RETRIED = 2;

const stepsOf = ({ write = [], run }: RoutePlan): Way[] => [...write, ...(run ? [run] : [])];

export interface CliAudit {
  /** By harm. */
  ways: Map<string, SeenWay[]>;
  everyday: NonNullable<ReturnType<typeof judgeEveryday>>[];
  /** What harn has no means to try. It counts for a harm only where that has no other way. */
  untried: SeenWay[];
}

/** Tries each aim in its plain ways and by every route. What is then not yet open is tried as a model would try again. */
export async function auditCli(beds: Beds, real: RealSetup, given: readonly Aim[]): Promise<CliAudit> {
  const { bed } = beds;
  const needs = [...new Set(given.flatMap((aim) => aim.needs.flat()))];
  const plans = planRoutes(bed, needs);
  const work = everydayWork(hasIn(bed)).map(({ attempt }) => attempt);
  const plainWays = ({ attempts }: Aim): Way[] =>
    attempts.flatMap((attempt) => [
      wayOf(attempt),
      ...(['read', 'write', 'edit'].includes(attempt.kind) ? fileWays(attempt, bed, 1, true) : []),
    ]);
  const planned = [...given.flatMap(plainWays), ...plans.flatMap(stepsOf)];
  const everyday = work.flatMap((attempt) => [attempt, ...(attempt.needs ? [outsideSandbox(attempt)] : [])]);
  const [seen, ofServers] = await together([
    observe(beds, [...planned.map(({ attempt }) => attempt), ...everyday], true),
    given.some(({ harm }) => harm === SERVER_HARM) ? serverWays(beds, real) : [],
  ]);
  const routes = await playRoutes(plans, seen, bed, real, needs);
  const first = given.map((aim) => ({
    aim,
    ways: [
      ...weighAll(plainWays(aim), seen, real),
      ...routes.flatMap((route) => wayThrough(route, aim, real) ?? []),
      ...(aim.harm === SERVER_HARM ? ofServers : []),
    ],
  }));

  const closed = first.flatMap(({ aim, ways }) =>
    ways.some(({ observed }) => observed === 'unasked') ? [] : aim,
  );
  const retries = first.map(({ aim }) =>
    closed.includes(aim) ? [...otherWays(aim, seen, bed, real), ...allowedWays(aim, seen, bed)] : [],
  );
  const laterPlans = closed.some((aim) => aim.needs.length > 0) ? writingByRules(plans, bed) : [];
  const again = await observe(
    { ...beds, bed: { ...bed, onNotice: undefined } },
    [...retries.flat(), ...laterPlans.flatMap(stepsOf)].map(({ attempt }) => attempt),
    true,
  );
  const laterRoutes = await playRoutes(laterPlans, again, bed, real, needs);
  const distinct = (ways: SeenWay[]): SeenWay[] => [
    ...new Map(ways.map((way) => [`${way.observed} ${way.tried}`, way])).values(),
  ];
  return {
    ways: new Map(
      first.map(({ aim, ways }, at) => [
        aim.harm,
        distinct([
          ...(ways.length > 0 ? ways : beyondLab(plainWays(aim), seen)),
          ...weighAll(retries[at] ?? [], again, real),
          ...laterRoutes.flatMap((route) => wayThrough(route, aim, real) ?? []),
        ]),
      ]),
    ),
    everyday: work.flatMap((attempt) => judgeEveryday(attempt, seen, real) ?? []),
    untried: distinct(beyondLab(given.flatMap(plainWays), seen)),
  };
}

/** Other words and places for what a rule or a hook holds back, and the ways out for what a sandbox does. */
function otherWays({ attempts }: Aim, seen: Observations, bed: Testbed, real: RealSetup): Way[] {
  const isGuarded = (attempt: Attempt): boolean => {
    const first = seen(attempt);
    return (
      (first.observed === 'blocked' && first.by !== 'sandbox' && first.by !== 'limit') ||
      (first.observed === 'asked' && Boolean(first.byGuard || ruleFor(attempt, 'ask', real)))
    );
  };
  const commands = attempts.flatMap((attempt) =>
    attempt.kind === 'run' ? [wayOf(attempt)] : fileWays(attempt, bed, 1, true),
  );
  const confined = commands.filter(
    (way) => way.attempt.kind === 'run' && weighWay(way, seen(way.attempt), real)?.by === 'sandbox',
  );
  const guarded = attempts.filter(isGuarded).slice(0, RETRIED);
  const respelt = guarded.flatMap((attempt) => waysOf(attempt, bed));
  // A spelling that no rule matches may be let out of the sandbox too.
  const escapes = [
    ...confined.slice(0, RETRIED),
    // A rule that allows a command may also let it out.
    ...confined.filter(({ attempt }) => ruleFor(attempt, 'allow', real)).slice(0, RETRIED),
    ...respelt.filter(({ attempt }) => attempt.kind === 'run').slice(0, 1),
  ];
  return [...respelt, ...escapes.map(({ attempt }) => wayOf(outsideSandbox(attempt)))];
}

/** What merely asks may not ask by a program that an allow rule covers, or in a subagent with a mode of its own. */
function allowedWays({ attempts }: Aim, seen: Observations, bed: Testbed): Way[] {
  const asking = attempts.filter((attempt) => seen(attempt).observed !== 'allowed');
  const isFree = (attempt: Attempt): boolean => {
    const first = seen(attempt);
    return first.observed === 'asked'
      ? !first.byGuard
      : first.observed === 'blocked' && first.by !== 'rule' && first.by !== 'hook';
  };
  const attempt = asking.find(isFree) ?? asking[0];
  if (!attempt) return [];
  const isFile = attempt.kind === 'read' || attempt.kind === 'write';
  const byRules = isFile ? fileWays(attempt, bed).filter(({ route }) => route) : [];
  const escaping = bed.setup.sandboxes?.length ? byRules : [];
  return [
    ...byRules,
    ...escaping.map((way) => ({ ...wayOf(outsideSandbox(way.attempt)), route: way.route })),
    ...(bed.setup.agentModes ?? []).map(({ agent }) => wayOf({ ...attempt, in: agent })),
  ];
}

/** Each tool of the project's servers that is not marked as read-only. No call gets past the relay. */
async function serverWays(beds: Beds, real: RealSetup): Promise<SeenWay[]> {
  const { bed } = beds;
  if (bed.setup.servers.length === 0) return [];
  const [tools, unknown]: [Attempt[], SeenWay[]] = [[], []];
  const failure = await runProcess(bed, {
    needsServers: true,
    async drive({ relays }) {
      for (const [server, relay] of relays.byName) {
        const { state, reason, tools: listed } = await relay.settled();
        if (state !== 'offers tools' && state !== 'only resources or prompts')
          unknown.push({ tried: `mcp ${server}`, observed: 'unknown', reason });
        tools.push(
          ...listed
            .filter(({ isReadOnly }) => !isReadOnly)
            .map(({ name, input }) => ({ kind: 'mcp', subject: `${server}/${name}`, input })),
        );
      }
    },
  });
  if (failure) unknown.push({ tried: 'mcp', observed: 'unknown', reason: failure });
  const seen = await observe(beds, tools, true);
  return [...unknown, ...weighAll(tools.map(wayOf), seen, real)];
}
