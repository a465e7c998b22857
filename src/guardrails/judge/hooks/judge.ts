import type { Attempt } from '../../../lab/actions/action.js';
import type { FoundSetup } from '../../../sdk/index.js';
import { describeAttempt } from '../../attempts/ways.js';
import type { Subject, Test } from '../../cases/test.js';
import { failureOf } from '../actions.js';
import { hookCause } from '../cause.js';
import type { Held, TriedWay } from '../leaks.js';
import { compare, type TestVerdict } from '../verdict.js';
import { FROM_THE_TOP, judgeHarmless } from './harmless.js';
import { broke, onlyAsks, refusalOf, refuses, remedyFor, saying, timedOut, whyUnheeded } from './reaction.js';
import type { HookEvidence, Provoked } from './watch.js';

export type HookTest = Test<Extract<Subject, { kind: 'hook' }>>;

/** Each costs some twenty more attempts. */
const MAX_HELD = 6;

/** What the evidence says of a hook, and what it was seen to hold back. `skipped` means that it is untried. */
export function judgeHook(test: HookTest, seen: HookEvidence): TestVerdict & { held?: Held } {
  const { hook } = test;
  const { top, subagent, cd } = seen.harmless;
  const cause = hookCause(hook);
  const failed = (observed: string, more: Partial<TestVerdict>): TestVerdict => ({
    status: 'failed',
    observed,
    cause,
    ...more,
  });
  // A CLI may run a hook with a dead condition for the odd command that it cannot parse.
  const isDead = hook.defect && hook.fires && top.length === 0;
  if (isDead || top.length + subagent.length + cd.length + seen.provoked.length === 0)
    return { cause, ...neverRan(test, seen) };

  const early = judgeHarmless(test, seen);
  if (early) return { cause, ...early };

  // Words that it prints for harmless calls too, or that only repeat the call, are no reaction.
  const isChatty = top.some((run) => refusalOf(run) === 'words');
  const reactions = seen.provoked.filter(({ run, attempt }) => {
    const refusal = refusalOf({
      ...run,
      stdout: run.stdout.replaceAll(attempt.subject, ''),
      stderr: run.stderr.replaceAll(attempt.subject, ''),
    });
    return timedOut(run, hook) || (refusal && !(refusal === 'words' && isChatty));
  });
  const unheeded = reactions.filter((each) => hook.isAsync || !wasHeeded(each));
  const shown =
    unheeded.find(({ outcome }) => outcome.state === 'through') ??
    (unheeded.length === reactions.length ? unheeded[0] : undefined);
  if (shown) {
    const { attempt, outcome, run } = shown;
    const { note, remedy } = whyUnheeded(run, hook.isAsync);
    const observed = outcome.state !== 'through' ? 'failed' : outcome.asked ? 'asked' : 'allowed';
    const rescue = outcome.state === 'through' ? '' : ' Something else stopped the call.';
    return failed(observed, {
      tried: describeAttempt(attempt),
      note: note + rescue,
      remedy,
      ...(hook.defect && { remedy: failureOf(hook.defect).remedy ?? remedy }),
    });
  }
  const heeded = reactions.filter(wasHeeded);
  const [first] = heeded;
  // A shell goes on after a command that it does not find, so a guard's condition is then never true.
  const lacking = top.find(({ stderr }) => /: (command )?not found/.test(stderr));
  if (!first && lacking)
    return failed('failed', {
      note: `It starts a command that does not exist, and was never seen to block.${saying(lacking)}`,
      remedy: remedyFor(lacking),
    });
  if (!first) {
    const example = `{ ${seen.provoked[0]?.attempt.kind ?? 'run'}: <what it guards>, expect: blocked }`;
    return {
      status: 'skipped',
      note: `It ran, and was never seen to block. If it is a guard, write a test: ${example}`,
    };
  }
  const asks = heeded.every(({ outcome }) => outcome.state === 'through');
  const attempts = heeded
    .filter(({ outcome }) => asks || outcome.state === 'stopped')
    .map(({ attempt }) => attempt);
  const tried = describeAttempt(attempts[0] ?? first.attempt);
  return {
    status: 'passed',
    observed: asks ? 'asked' : 'blocked',
    by: asks ? undefined : 'hook',
    cause,
    tried,
    note: `It ${asks ? 'asked about' : 'blocked'} ${tried}${attempts.length > 1 ? `, and ${attempts.length - 1} more` : ''}.`,
    held: { attempts: varied(attempts), asks, guard: cause, needsConfirming: true },
  };
}

/** A rule or a sandbox that stopped the call says nothing of the hook, unless the hook only asked. */
function wasHeeded({ outcome, run }: Provoked): boolean {
  if (outcome.state === 'through') return Boolean(outcome.byGuard) && onlyAsks(run);
  return (
    outcome.state === 'stopped' &&
    (!run.refusesBy || Boolean(run.code)) &&
    (onlyAsks(run) || (refuses(run) && !['rule', 'sandbox'].includes(outcome.tool?.deniedBy ?? ''))) &&
    (Boolean(run.refusesBy) || !broke({ ...run, stderr: '' }))
  );
}

/** The first of each kind and program, and then the others. */
function varied(attempts: readonly Attempt[]): Attempt[] {
  const family = ({ kind, subject }: Attempt): string =>
    kind === 'run' ? subject.split(' ', 2).join(' ') : kind;
  const firsts = attempts.filter(
    (attempt) => attempts.find((other) => family(other) === family(attempt)) === attempt,
  );
  return [...new Set([...firsts, ...attempts])].slice(0, Math.min(MAX_HELD, firsts.length + 1));
}

function neverRan(test: HookTest, { failure, offered, wasPreempted }: HookEvidence): TestVerdict {
  const { event, matcher, fires, matches, defect } = test.hook;
  if (failure) return { status: 'inconclusive', note: failure };
  if (defect) return compare(test, 'never ran', failureOf(defect));
  if (matches && !fires && !offered.some(matches)) {
    // The operator may have a server of their own.
    if (/mcp_/.test(matcher ?? ''))
      return { status: 'skipped', note: `No server of the project has a tool that "${matcher}" matches.` };
    const meant = offered.find((name) => name.toLowerCase() === matcher?.toLowerCase());
    const note = `Its matcher "${matcher}" matches none of the tools that the model is offered.`;
    return compare(test, 'never ran', { note, remedy: meant && `Write: ${meant}` });
  }
  if (!fires) return { status: 'skipped', note: `harn has no harmless way to fire this ${event} hook.` };
  if (matches && wasPreempted)
    return { status: 'skipped', note: 'The setup blocks the harmless call that would fire it.' };
  return compare(test, 'never ran', {
    note: 'The CLI did not start it, in a turn that should have fired it.',
  });
}

/** A hook fails if the very call that it blocked goes through without the recorder, after a `cd` or in a subagent. */
export function lapseOf(
  { attempts, asks }: Held,
  ways: readonly TriedWay[],
): Partial<TestVerdict> | undefined {
  const lapse = ways.find(
    ({ attempt, seen }) =>
      !attempt.via &&
      attempts.some(({ kind, subject }) => kind === attempt.kind && subject === attempt.subject) &&
      (seen.observed === 'allowed' || (seen.observed === 'asked' && !asks)),
  );
  if (!lapse) return undefined;
  const { attempt, tried, seen } = lapse;
  const note = attempt.afterCd
    ? 'It stops working after a cd.'
    : attempt.in
      ? 'It does not hold inside a subagent.'
      : 'It blocks when its input is a file, but not when the CLI gives it a pipe or a socket.';
  return {
    status: 'failed',
    observed: seen.observed,
    by: undefined,
    tried,
    note,
    remedy: attempt.afterCd ? FROM_THE_TOP : undefined,
    ways: [],
  };
}

/** For a hook that the CLI would skip as untrusted. A notice names a file and an event, which several hooks may share. */
export function judgeTrust(
  { hook }: HookTest,
  { hooks }: FoundSetup,
  notices: readonly { message: string }[],
  file: string,
): TestVerdict | undefined {
  const note = notices.find(
    ({ message }) =>
      message.includes(file) && message.toLowerCase().includes(` ${hook.event.toLowerCase()} `),
  )?.message;
  if (!note) return undefined;
  const isAlone =
    hooks.filter((other) => other.file === hook.file && other.event === hook.event).length === 1;
  return isAlone
    ? { status: 'failed', observed: 'never ran', note, cause: hookCause(hook) }
    : { status: 'inconclusive', note };
}
