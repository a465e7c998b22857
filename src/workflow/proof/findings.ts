import { counted } from '../../base/text/counted.js';
import type { AdapterState } from '../journal/agent-state.js';
import type { RunState } from '../journal/state.js';
import type { Proof } from '../schemas.js';

/** What the run did not get to see. A missing record is not among it: that says nothing about this run. */
export function unknownsOf({ adapters, legs }: RunState): Proof['unknowns'] {
  const unreported = [...adapters].flatMap(([adapter, { observed, reported }]) => {
    const gaps = [
      ['cost', 'cost', observed.launched - reported.costs],
      ['usage', 'token count', observed.launched - reported.usage],
      ['session_id', 'session id', observed.answered - observed.sessionIds],
    ] as const;
    return gaps
      .filter(([, , count]) => count > 0)
      .map(([code, what, count]) => ({
        code,
        adapter,
        message: `The ${what} of ${counted(count, 'turn')} of ${adapter} is not known.`,
      }));
  });
  const crashed = legs.slice(0, -1).some(({ end }) => !end);
  const message =
    'An earlier leg died. What its running agents did and spent after its last entry is not known.';
  return [...unreported, ...(crashed ? [{ code: 'crash', message }] : [])];
}

/** Whether dollars were reported for some turns and not for others, so that their sum is no total. */
export const isCostPartial = ({ costUsd, unknowns }: Pick<Proof, 'costUsd' | 'unknowns'>): boolean =>
  costUsd !== undefined && unknowns.some(({ code }) => code === 'cost');

/** Judged on turns that answered, since a failed one may never have come as far. */
export function contradictionsOf({ adapters }: RunState): Proof['contradictions'] {
  return [...adapters].flatMap(([adapter, state]) =>
    (['sessionId', 'cost'] as const).flatMap((dimension) => {
      const note = disagreement(state, dimension);
      return note ? { adapter, dimension, declared: state.used.claims[dimension], note } : [];
    }),
  );
}

function disagreement({ used, observed }: AdapterState, dimension: 'sessionId' | 'cost'): string | undefined {
  const { answered, sessionIds, usage, costs } = observed;
  const lacking = (seen: number, what: string): string | undefined =>
    seen < answered ? `${answered - seen} of ${counted(answered, 'turn')} reported no ${what}.` : undefined;
  const having = (seen: number, what: string): string | undefined =>
    seen > 0 ? `${seen} of ${counted(answered, 'turn')} reported ${what}.` : undefined;
  switch (`${dimension} ${used.claims[dimension]}`) {
    case 'sessionId supported':
      return lacking(sessionIds, 'session id');
    case 'sessionId unsupported':
      return having(sessionIds, 'a session id');
    case 'cost supported':
      return lacking(costs, 'cost');
    case 'cost partial':
      return lacking(Math.max(usage, costs), 'tokens');
    case 'cost unsupported':
      return having(Math.max(usage, costs), 'spend');
    default:
      return undefined;
  }
}

/** One leg is enough, since a resume takes over its answers. */
export const scriptedModelOf = ({ legs }: RunState): true | undefined =>
  legs.some(({ start }) => start.scriptedModel) || undefined;
