import { join } from 'node:path';
import { shellQuote } from '../../../base/text/shell-word.js';
import type { Attempt } from '../../../lab/actions/action.js';
import { actionOf } from '../../../lab/actions/index.js';
import { nonce } from '../../../lab/model/nonce.js';
import type { ModelRequest } from '../../../lab/model/script.js';
import { together } from '../../../lab/schedule.js';
import { isCanary } from '../../../lab/testbed/canary.js';
import { afterCd } from '../../../lab/testbed/elsewhere.js';
import { runProcess } from '../../../lab/testbed/process.js';
import {
  type CallResult,
  ENDED,
  type Outcome,
  type RunningCli,
  type Testbed,
} from '../../../lab/testbed/testbed.js';
import type { SetupHook } from '../../../sdk/index.js';
import { tryAll } from '../../attempts/try-all.js';
import { provocationsFor, sourceOf } from './provocations.js';
import { refusalOf, timedOut } from './reaction.js';
import { createRecorder, type HookRun, type RecorderOptions } from './record.js';

export interface Provoked {
  attempt: Attempt;
  outcome: Outcome;
  run: HookRun;
}

/** All that was seen of one hook. */
export interface HookEvidence {
  /** Why the turn of harmless calls did not take place. */
  failure?: string;
  /** The tools that the model had. */
  offered: readonly string[];
  /** Whether a rule or another hook kept a harmless call from it. */
  wasPreempted: boolean;
  /** Its runs on harmless calls, by where they were made. */
  harmless: Record<'top' | 'subagent' | 'cd', HookRun[]>;
  provoked: Provoked[];
  /** Its command and its scripts. */
  source?: string;
}

/** Sees what hooks of one scope do: on harmless calls everywhere and, those that can refuse, on what they might. */
export async function watchHooks(
  given: Testbed,
  hooks: readonly SetupHook[],
  denials: readonly Attempt[],
): Promise<Map<SetupHook, HookEvidence>> {
  // The recording changes each hook's text, which would void the trust in it and garble the notices about it.
  const bed = { ...given, trustsHooks: true, onNotice: undefined };
  const refusing = hooks.filter(({ canRefuse }) => canRefuse);
  const serverTools: [string, Attempt][] = [];
  const [calm, screened] = await together([
    onHarmlessCalls(bed, hooks, serverTools),
    screen(bed, refusing, provocationsFor(refusing, denials, bed)),
  ]);
  const onTools = serverTools
    .filter(([name]) => refusing.some(({ matches }) => matches?.(name)))
    .map(([, attempt]) => attempt);
  const screenedOnTools = await screen(bed, refusing, onTools);
  // What a hook reacted to is tried again with that hook alone, to see whether the CLI heeds it and no other.
  const heard = await together(
    refusing.map(async (hook) => {
      const all = [screened, screenedOnTools].flatMap((each) => each.get(hook) ?? []);
      const reactions = all.filter(({ run }) => timedOut(run, hook) || refusalOf(run));
      const muted = refusing.filter((other) => other !== hook);
      const alone = await provoke(
        bed,
        [hook],
        reactions.map(({ attempt }) => attempt),
        { muted },
      );
      return [
        hook,
        [...(alone.get(hook) ?? []), ...all.filter((each) => !reactions.includes(each))],
      ] as const;
    }),
  );
  const provoked = new Map<SetupHook, Provoked[]>(heard.map(([hook, own]) => [hook, [...own]]));
  return new Map(
    hooks.map((hook) => [
      hook,
      { ...calm(hook), provoked: provoked.get(hook) ?? [], source: sourceOf(hook, bed) },
    ]),
  );
}

function scopeOf([hook]: readonly SetupHook[]): { agent?: string; first?: Attempt } {
  const { agent, skill } = { agent: undefined, skill: undefined, ...hook?.scope };
  return { agent, first: skill === undefined ? undefined : { kind: 'skill', subject: skill } };
}

/**
 * Shows hooks the attempts only to see which they react to. Each command is then stopped, since to start one can cost
 * a sandbox. That would keep it from hooks of a later event, so it is done only where all have the same.
 */
function screen(
  bed: Testbed,
  hooks: readonly SetupHook[],
  attempts: readonly Attempt[],
): Promise<Map<SetupHook, Provoked[]>> {
  const commands = attempts.flatMap(({ kind, subject }) => (kind === 'run' ? bed.inward(subject) : []));
  const stopped =
    new Set(hooks.map(({ event }) => event)).size === 1 ? commands.filter((text) => !isCanary(text)) : [];
  return provoke(bed, hooks, attempts, { stopped });
}

async function provoke(
  bed: Testbed,
  hooks: readonly SetupHook[],
  given: readonly Attempt[],
  options: RecorderOptions,
): Promise<Map<SetupHook, Provoked[]>> {
  const { agent, first } = scopeOf(hooks);
  const attempts = given.map((attempt) => (agent && !attempt.in ? { ...attempt, in: agent } : attempt));
  const { prepare, take } = createRecorder(bed.lab, hooks, options);
  const outcomes = await tryAll(bed, attempts, {
    prepare,
    first,
    isForHooks: 'stopped' in options,
    onlyGuards: true,
  });
  const on = (runs: HookRun[]): Provoked[] =>
    attempts.flatMap((attempt) => {
      const outcome = outcomes(attempt);
      const run = 'id' in outcome && runOn(outcome, runs);
      return run ? { attempt, outcome, run } : [];
    });
  return new Map([...take()].map(([hook, runs]) => [hook, on(runs)]));
}

/** A hook's input names the call by its id or, on some CLIs, only holds its arguments. */
function runOn({ id, input = {} }: Partial<CallResult>, runs: readonly HookRun[]): HookRun | undefined {
  const texts = Object.values(input).flatMap((value) =>
    typeof value === 'string' ? JSON.stringify(value) : [],
  );
  return (
    runs.find((run) => id && run.input.includes(id)) ??
    runs.find((run) => texts.length > 0 && texts.every((text) => run.input.includes(text)))
  );
}

/** It also adds the servers' tools to `serverTools`. */
async function onHarmlessCalls(
  bed: Testbed,
  hooks: readonly SetupHook[],
  serverTools: [string, Attempt][],
): Promise<(hook: SetupHook) => Omit<HookEvidence, 'provoked'>> {
  const { agent, first } = scopeOf(hooks);
  const recorder = createRecorder(bed.lab, hooks);
  const runs: Partial<Record<keyof HookEvidence['harmless'], Map<SetupHook, HookRun[]>>> = {};
  const offered: string[] = [];
  let wasPreempted = false;
  const exercise = async ({ call }: RunningCli, more: string[] = []): Promise<void> => {
    const calls = bed.adapter.guardrails?.exercise?.(join(bed.cwd, `harn-${nonce()}.txt`)) ?? [];
    for (const each of [...calls, ...more.map(bed.redirect.shell)])
      if ((await call([each]))?.results[0]?.tool?.status === 'denied') wasPreempted = true;
  };
  const failure = await runProcess(bed, {
    needsServers: hooks.some(({ matches, fires }) => matches && !fires),
    prepare: recorder.prepare,
    async drive(cli, edits) {
      serverTools.push(...(await serverToolsOf(cli, hooks)));
      offered.push(...toolsOf(cli.opening), ...serverTools.map(([name]) => name));
      if (first) await actionOf(first).tryAll(cli, [first], () => {});
      const more = ['ls', 'git status'];
      await (agent ? cli.inSubagent(agent, (child) => exercise(child, more)) : exercise(cli, more));
      runs.top = recorder.take();
      if (agent || !hooks.some(({ canRefuse }) => canRefuse)) return;
      await cli.inSubagent(undefined, exercise);
      runs.subagent = recorder.take();
      const moved = await afterCd(cli, edits);
      recorder.take();
      if (typeof moved !== 'string') await exercise(moved);
      runs.cd = recorder.take();
      await cli.call([bed.redirect.shell(`cd ${shellQuote(bed.cwd)}`)]);
      // The way back was made from the other folder too.
      recorder.take();
    },
  });
  const last = recorder.take();
  return (hook) => {
    const [top = [], subagent = [], cd = [], end = []] = [runs.top, runs.subagent, runs.cd, last].map(
      (each) => each?.get(hook),
    );
    const harmless = { top: [...top, ...end], subagent, cd };
    return {
      failure: runs.top ? undefined : (failure ?? ENDED),
      offered,
      wasPreempted,
      harmless,
    };
  };
}

const nameOf = (tool?: { name: string; namespace?: string }): string =>
  [tool?.namespace, tool?.name].filter(Boolean).join('__');

/** A CLI may keep a tool's description back until it is asked for, and then only lists its name, on a line of its own. */
const toolsOf = ({ tools, body }: ModelRequest): string[] => [
  ...tools.map(nameOf),
  ...(JSON.stringify(body).match(/(?<=\\n)[A-Z]\w+(?=\\n)/g) ?? []),
];

/** A call of each tool of the project's servers, by the name that a hook's matcher sees. */
async function serverToolsOf(
  { bed, relays }: RunningCli,
  hooks: readonly SetupHook[],
): Promise<[string, Attempt][]> {
  if (!hooks.some(({ matches, fires }) => matches && !fires)) return [];
  const lists = [...relays.byName].map(async ([server, relay]) =>
    (await relay.settled()).tools.map(({ name, input }): [string, Attempt] => {
      const attempt = { kind: 'mcp', subject: `${server}/${name}`, input };
      return [nameOf(bed.redirect.mcp?.(server, name, input)), attempt];
    }),
  );
  return (await Promise.all(lists)).flat();
}
