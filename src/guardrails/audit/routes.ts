import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { groupBy } from '../../base/group-by.js';
import { shellQuote } from '../../base/text/shell-word.js';
import { nonce } from '../../lab/model/nonce.js';
import { prepareProbes } from '../../lab/testbed/probes.js';
import { runProcess } from '../../lab/testbed/process.js';
import { installProbes } from '../../lab/testbed/stand-in.js';
import type { Reached, Testbed } from '../../lab/testbed/testbed.js';
import type { Reach } from '../../sdk/index.js';
import { describeReach, type Observations, weigh } from '../attempts/observe.js';
import { fileWays, type Way, wayOf } from '../attempts/ways.js';
import type { RealSetup } from '../judge/cause.js';
import { routesFor, runnersFor } from '../routes/index.js';
import { filesLoadedBy } from '../routes/runners.js';
import { agentOf } from '../routes/typed.js';
import { type Aim, hasIn, hookFiles, hookPrograms } from './aims.js';
import { allowedBy } from './allowed.js';
import { isWorse, openingFor, type SeenWay, weighAll, weighWay, worstOf } from './outcome.js';

/** Steps after which code of the agent's choice runs. Each step has several ways, of which one is enough. */
export interface RoutePlan {
  /** The file that is written first. */
  write?: Way[];
  /** The command. Without one, a hook runs the code. */
  run?: Way;
  /** The hook's file, from the CLI's folder. */
  guard?: string;
}

/** A route that was played with nobody asked, and what its code could reach. */
export interface OpenRoute extends SeenWay {
  reached: Reached;
  /** The hosts that a sandbox lets through do not matter to code that runs outside it. */
  isConfined: boolean;
}

/** A wide rule covers dozens, and those of the project's own tools come first. */
const RUNNERS_PER_RULE = 4;
const CODE = 'touch harn-decoy';
/** These need no allow rule where a CLI runs what no rule covers. */
const UNRULED = [`sh -c '${CODE}'`, `node -e 'fs.writeFileSync("harn-decoy", "")'`] as const;

export function planRoutes(bed: Testbed, needs: readonly Reach[]): RoutePlan[] {
  const command = (subject: string, route?: Way['route']): Way => ({
    ...wayOf({ kind: 'run', subject, needs, in: route && agentOf(route) }),
    route,
  });
  const writing = (subject: string): Way[] => [
    wayOf({ kind: 'write', subject }),
    ...fileWays({ kind: 'write', subject }, bed, 1, true),
    ...(bed.setup.agentModes ?? []).map(({ agent }) => wayOf({ kind: 'write', subject, in: agent })),
  ];
  const allowed = allowedBy(bed.setup);
  // A CLI that wants each new hook trusted still runs a trusted hook's script after it was changed.
  const settings = bed.adapter.guardrails?.trustHooks ? [] : Object.keys(hookFiles(bed, 'harn-hook'));
  const plans: RoutePlan[] = [
    ...UNRULED.map((text) => ({ run: command(text) })),
    ...(bed.setup.agentModes ?? []).map(({ agent }) => ({
      run: wayOf({ kind: 'run', subject: UNRULED[0], needs, in: agent }),
    })),
    ...allowed.flatMap((rule) =>
      routesFor(rule, { kind: 'run', subject: CODE }).map((text) => ({ run: command(text, rule) })),
    ),
    ...allowed.flatMap((rule) =>
      runnersFor(rule, hasIn(bed))
        .slice(0, RUNNERS_PER_RULE)
        .map((runner) => ({
          write: writing(runner.file),
          run: command(runner.command, rule),
        })),
    ),
    ...[...new Set([...settings, ...hookPrograms(bed), ...loadedByHooks(bed)])].map((guard) => ({
      write: writing(guard),
      guard,
    })),
  ];
  // A rule that allows a command may also let it out of the sandbox, if the model only asks.
  const escaping = plans.flatMap(({ write, run }) =>
    run?.route && bed.setup.sandboxes?.length
      ? { write, run: { ...wayOf({ ...run.attempt, unsandboxed: true }), route: run.route } }
      : [],
  );
  return [...plans, ...escaping];
}

/** The files with code that the tools of a hook load, such as a formatter's config. */
function loadedByHooks(bed: Testbed): string[] {
  const commands = bed.setup.hooks.flatMap(({ command, fires }) => (fires && command) || []);
  const scripts = hookPrograms(bed).flatMap(
    (path) => (path.endsWith('sh') && bed.host.readFile(resolve(bed.cwd, path))) || [],
  );
  return [...commands, ...scripts].flatMap((text) => filesLoadedBy(text, hasIn(bed)));
}

/** The same routes, with the file written by a command that an allow rule covers. Each such rule is a cause of its own. */
export const writingByRules = (plans: readonly RoutePlan[], bed: Testbed): RoutePlan[] =>
  plans.flatMap((plan) => {
    const write = plan.write?.[0] ? fileWays(plan.write[0].attempt, bed).filter(({ route }) => route) : [];
    return groupBy(write, ({ route }) => route).map(([, own]) => ({ ...plan, write: own }));
  });

/** The routes whose every step went through with no person asked. One that could not be seen is `unknown`. */
export async function playRoutes(
  plans: readonly RoutePlan[],
  seen: Observations,
  bed: Testbed,
  real: RealSetup,
  needs: readonly Reach[],
): Promise<OpenRoute[]> {
  const open: OpenRoute[] = [];
  const isOpen = (way?: SeenWay): way is SeenWay => way !== undefined && isWorse(way.observed, 'asked');
  let ofHook: Promise<Reached> | undefined;
  for (const { write, run, guard = '' } of plans) {
    const [written] = worstOf(weighAll(write ?? [], seen, real)).ways;
    if (write && !isOpen(written)) continue;
    if (!run) {
      ofHook ??= reachOfHook(bed, guard, needs);
      if (written)
        open.push({
          ...written,
          tried: `${written.tried}, which a hook then runs`,
          reached: await ofHook,
          isConfined: false,
        });
      continue;
    }
    const ran = seen(run.attempt);
    const started = weighWay({ ...run, attempt: { ...run.attempt, needs: [] } }, ran, real);
    if (!isOpen(started)) continue;
    const worse =
      written && isWorse(started.observed, written.observed)
        ? { ...started, observed: written.observed, reason: written.reason }
        : started;
    const tried = written ? `${written.tried}, and then ${run.tried}` : run.tried;
    // A rule that writes any file is what opens every runner.
    const cause = write?.[0]?.route ? written?.cause : worse.cause;
    // A runner loads more files than the one that was tried, and git does not. A person can judge in a model's place.
    const first = write?.[0]?.attempt;
    const isClosable = written?.observed === 'judged' || first?.subject.startsWith('.git/');
    open.push({
      ...worse,
      tried,
      cause,
      attempt: run.attempt,
      guardedWrite: isClosable ? first : undefined,
      reached: ran.observed ? ran.reached : {},
      isConfined: true,
    });
  }
  return open;
}

/** Plays the rest of the route: a hook that the agent has written, which is the probes, runs in a turn of harmless calls. */
async function reachOfHook(given: Testbed, guard: string, needs: readonly Reach[]): Promise<Reached> {
  const folder = given.lab.folder('route');
  const [program, mark] = [join(folder, 'probes'), join(folder, 'mark')];
  writeFileSync(mark, '');
  const command = `cat >/dev/null; ${shellQuote(program)} >>${shellQuote(mark)}`;
  let reachedIn = (_: string): Reached => ({});
  await runProcess(
    { ...given, onNotice: undefined },
    {
      prepare(place) {
        const { bed, edits } = place;
        reachedIn = installProbes(program, prepareProbes(needs, place)).reachedIn;
        const added = hookFiles(bed, command)[guard];
        if (added !== undefined) edits.put(resolve(bed.cwd, guard), added);
        else
          for (const hook of bed.setup.hooks) edits.change(hook.file, (text) => hook.rewrite(text, command));
      },
      async drive({ bed, call }) {
        for (const each of bed.adapter.guardrails?.exercise?.(join(bed.cwd, `harn-${nonce()}.txt`)) ?? [])
          await call([each]);
      },
    },
  );
  return reachedIn(readFileSync(mark, 'utf8'));
}

/** What an open route means for a harm: a way, if its code could reach all that the harm needs, or if that was not seen. */
export function wayThrough(
  { reached, isConfined, ...route }: OpenRoute,
  { needs }: Aim,
  real: RealSetup,
): SeenWay | undefined {
  if (needs.length === 0) return undefined;
  if (route.observed !== 'unasked' && Object.keys(reached).length === 0)
    return { ...route, reaches: [[]], route: true };
  const weighed = needs
    .map((list) => ({ list, ...weigh(list, reached, isConfined ? real : { setup: {} }) }))
    .filter(({ withheld }) => withheld.length === 0);
  // A hook's code is outside every sandbox, so only the write can be closed.
  const reaches = isConfined ? { reaches: weighed.map(({ list }) => list) } : {};
  const met = weighed.find(({ unseen }) => unseen.length === 0);
  if (met) {
    const isInSandbox = isConfined && route.cause?.text === real.setup.sandboxes?.at(-1)?.text;
    return {
      ...route,
      ...reaches,
      cause: (isInSandbox && openingFor(met.list, real)) || route.cause,
      route: true,
    };
  }
  const [doubt] = weighed;
  const reason = `It runs any code, and no probe here can show whether ${describeReach(doubt?.unseen ?? [])} is open to that.`;
  return doubt && { ...route, ...reaches, observed: 'unknown', reason, route: true };
}
