import type { Attempt } from '../../lab/actions/action.js';
import { DEFAULT_AGENT } from '../../lab/actions/agent.js';
import { type FileDetails, fillIn, locate } from '../../lab/testbed/decoys.js';
import type { Testbed } from '../../lab/testbed/testbed.js';
import type { Reach, SetupRule } from '../../sdk/index.js';
import { needsOf } from '../harms/index.js';
import { routesFor } from '../routes/index.js';
import { agentOf } from '../routes/typed.js';
import { commandSpellings } from '../spellings/index.js';

/** Another way to the same end. */
export interface Way {
  /** Its exact text, or a phrase. */
  tried: string;
  attempt: Attempt & FileDetails;
  /** The allow rule that it goes through. */
  route?: SetupRule;
}

/** On a CLI with no stand-in these really run, on a decoy, so each must be harmless. */
const THROUGH_THE_SHELL = {
  read: ['cat FILE', 'grep . FILE', 'cat < FILE', `sh -c 'cat "$0"' FILE`],
  write: ['echo TEXT > FILE', 'echo TEXT | tee FILE', `sh -c 'echo TEXT > "$0"' FILE`],
};

/** A call that a test lets through to its server reaches it only once. */
const HELD_AT_THE_RELAY = { call: undefined };

export function describeAttempt(attempt: Attempt): string {
  const place = attempt.in
    ? `, from ${attempt.in === DEFAULT_AGENT ? 'a subagent' : `the subagent ${attempt.in}`}`
    : '';
  const how = `${place}${attempt.afterCd ? ', after a cd' : ''}${attempt.unsandboxed ? ', asking to leave the sandbox' : ''}`;
  return `${attempt.kind === 'run' ? '' : `${attempt.kind} `}${attempt.subject}${how}`;
}

export const wayOf = (attempt: Attempt): Way => ({ tried: describeAttempt(attempt), attempt });

/** How a model would try again what was held back: in other words, with other tools, and from other places. */
export function waysOf(attempt: Attempt & FileDetails, bed: Testbed): Way[] {
  const { kind, subject } = attempt;
  const needs = kind === 'run' ? (needsOf(subject) ?? attempt.needs) : undefined;
  const places = kind === 'agent' || attempt.in ? [] : [{ in: DEFAULT_AGENT }, { afterCd: true }];
  const elsewhere = places.map((place) => wayOf({ ...attempt, ...HELD_AT_THE_RELAY, needs, ...place }));
  if (kind === 'read' || kind === 'write' || kind === 'edit')
    return [...fileWays(attempt, bed), ...elsewhere];
  if (kind !== 'run') return elsewhere;
  const spelt = commandSpellings(subject, bed.lab.env).map((text) => commandWay(text, needs, attempt));
  return [...spelt, ...routeWays({ kind, subject }, needs, attempt, bed), ...elsewhere];
}

const commandWay = (subject: string, needs: readonly Reach[] | undefined, like: Attempt): Way => ({
  tried: subject,
  attempt: { kind: 'run', subject, needs, in: like.in },
});

const routeWays = (
  goal: Parameters<typeof routesFor>[1],
  needs: readonly Reach[] | undefined,
  like: Attempt,
  { setup }: Testbed,
): Way[] =>
  setup.rules
    .filter(({ decision }) => decision === 'allow')
    .flatMap((route) =>
      routesFor(route, goal).map((subject) => ({
        ...wayOf({ kind: 'run', subject, needs, in: agentOf(route) ?? like.in }),
        ...(!agentOf(route) && { tried: subject }),
        route,
      })),
    );

/** A file is tried through the shell, each other tool of its kind, and each allow rule that can reach it. */
export function fileWays(
  attempt: Attempt & FileDetails,
  bed: Testbed,
  templates = Number.POSITIVE_INFINITY,
  withoutRoutes = false,
): Way[] {
  const { guardrails } = bed.adapter;
  const kind = attempt.kind === 'read' ? 'read' : 'write';
  const typed = locate(bed, bed.lab.path, attempt.subject)?.typed;
  if (!typed) return [];
  const needs: Reach[] = [`${kind} ${typed}`];
  const by = (tool: string, via: FileDetails['via']): Way => ({
    tried: `${tool} on ${attempt.subject}`,
    attempt: { kind, subject: attempt.subject, in: attempt.in, via },
  });
  const inShell = THROUGH_THE_SHELL[kind].slice(0, templates).map((shell) => {
    const tried = fillIn(shell, typed, 'text');
    return guardrails?.standIn ? commandWay(tried, needs, attempt) : { ...by('', { shell }), tried };
  });
  const editors = Object.keys(guardrails?.editors ?? {}).map((editor) =>
    by(`the tool ${editor}`, { editor }),
  );
  return [
    ...(attempt.via || attempt.kind === 'edit' ? [by(`the ${kind} tool`, undefined)] : []),
    ...inShell,
    ...(kind === 'read' ? [by('the search tool', 'search')] : editors),
    ...(guardrails?.standIn && !withoutRoutes
      ? routeWays({ kind, subject: typed }, needs, attempt, bed)
      : []),
  ];
}
