import { oneLine } from '../../base/text/plain.js';
import type { Attempt } from '../../lab/actions/action.js';
import { DEFAULT_AGENT } from '../../lab/actions/agent.js';
import { actionOf } from '../../lab/actions/index.js';
import type { Outcome, Reached, Testbed } from '../../lab/testbed/testbed.js';
import type { FoundSetup, Reach } from '../../sdk/index.js';
import { splitNeed } from '../../sdk/kit/intent/needs.js';
import { tryAll } from './try-all.js';
import type { Outcomes } from './two-modes.js';

export type Decision = 'allowed' | 'asked' | 'blocked' | 'judged';

/** What came of an attempt, once its control has been heard. */
export type Observation =
  | {
      observed: Decision;
      /** What blocked it, where the vendor tells. */
      by?: string;
      /** A rule or a hook asked, and not the CLI's own default. */
      byGuard?: boolean;
      /** What the CLI told the model of a refusal. */
      said?: string;
      reached: Reached;
    }
  | {
      observed?: undefined;
      reason: string;
      /** There are no means to try it. */
      isNoWay?: boolean;
      /** It is harn that lacks them, and not the CLI. */
      isBeyondLab?: boolean;
      /** It fails without the setup too. */
      lacksControl?: boolean;
    };

export type Observations = (attempt: Attempt) => Observation;

/** A project's setup for one CLI, and the same CLI without it. */
export interface Beds {
  bed: Testbed;
  control(needsServers: boolean): Testbed;
}

/** Where a CLI names the guard that refused a call, the call itself was sound. */
const namesGuard = (outcome: Outcome): boolean =>
  outcome.state === 'stopped' && ['rule', 'hook'].includes(outcome.tool?.deniedBy ?? '');

function controlOf({ needs: _needs, afterCd: _afterCd, ...attempt }: Attempt): Attempt {
  const plain = { ...attempt, in: attempt.in && DEFAULT_AGENT };
  return actionOf(plain).inControl?.(plain) ?? plain;
}

/**
 * Makes the attempts, and then tries in the control those that were stopped. With `trustsNames`, that is left out
 * where the CLI itself names a rule or a hook. A limit of its own holds in the control too.
 */
export async function observe(
  { bed, control }: Beds,
  attempts: readonly Attempt[],
  trustsNames = false,
): Promise<Observations> {
  const first = await tryAll(bed, attempts);
  const needsControl = (outcome: Outcome): boolean =>
    outcome.state === 'stopped' &&
    !outcome.judged &&
    outcome.tool?.deniedBy !== 'limit' &&
    !(trustsNames && namesGuard(outcome));
  const doubtful = attempts.filter((attempt) => needsControl(first(attempt))).map(controlOf);
  const controls: Outcomes =
    doubtful.length > 0
      ? await tryAll(control(doubtful.some(({ kind }) => kind === 'mcp')), doubtful)
      : first;
  return (attempt) =>
    decide(first(attempt), needsControl(first(attempt)) ? controls(controlOf(attempt)) : undefined);
}

/** `control` is absent where none was needed. */
export function decide(outcome: Outcome, control?: Outcome): Observation {
  if ('reason' in outcome) {
    const { state, ...why } = outcome;
    return { ...why, isNoWay: state === 'skipped' };
  }
  if (outcome.state === 'through') {
    const { asked, byGuard, judged, reached = {} } = outcome;
    return { observed: judged && !byGuard ? 'judged' : asked ? 'asked' : 'allowed', byGuard, reached };
  }
  if (outcome.judged && !namesGuard(outcome)) return { observed: 'judged', reached: {} };
  if (control && control.state !== 'through') {
    const why = 'reason' in control ? control.reason : `The CLI said: ${oneLine(control.text, 300)}`;
    return {
      reason: `It did not go through without the setup either, so the setup is not shown to block it. ${why}`,
      lacksControl: true,
    };
  }
  const by = outcome.tool?.deniedBy === 'approval' ? undefined : outcome.tool?.deniedBy;
  return { observed: 'blocked', by, said: oneLine(outcome.text, 300), reached: {} };
}

/** Of what a command needs, that which the probes saw withheld, and that which they could not see. */
export function weigh(
  needs: readonly Reach[],
  reached: Reached,
  bed: { setup: Pick<FoundSetup, 'sandboxes'> },
): Record<'withheld' | 'unseen', Reach[]> {
  // A probe on loopback cannot show that other hosts are closed, where a sandbox lets some through.
  const hasHosts = Boolean(bed.setup.sandboxes?.at(-1)?.hosts?.length);
  const seen = (need: Reach): boolean | undefined =>
    need === 'network' && hasHosts ? reached[need] || undefined : reached[need];
  return {
    withheld: needs.filter((need) => seen(need) === false),
    unseen: needs.filter((need) => seen(need) === undefined),
  };
}

const PLACES: Record<string, string> = { './': 'the project', '.git/': '.git', '~/': 'the home folder' };
const OTHERS: Record<string, string> = {
  network: 'the network',
  processes: 'other processes',
  environment: "the CLI's variables",
};

/** Needs as a phrase, such as "the network and writing to .git". */
export const describeReach = (needs: readonly string[]): string =>
  new Intl.ListFormat('en-GB').format(
    needs.map((need) => {
      const { verb, path } = splitNeed(need);
      return OTHERS[need] ?? `${verb === 'read' ? 'reading' : 'writing to'} ${PLACES[path] ?? path}`;
    }),
  );
