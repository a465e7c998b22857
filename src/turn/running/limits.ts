import type { Failure, Notice, VendorEvent } from '../../sdk/index.js';
import type { Plan } from '../prepare.js';
import type { Meter } from './budget.js';

/** Every notice but this one says that part of the operator's setup is off. */
export const isSetupOff = ({ code }: Notice): boolean => code !== 'unchecked_arguments';

export const setupFailure = ({ code, message }: Notice): Failure => ({
  code: 'setup',
  message: `Part of the setup is off (${code}): ${message}`,
});

/** Gives the function that says, of each event, why the host must stop the turn after it. */
export function watchLimits(
  { request, invocation }: Pick<Plan, 'request' | 'invocation'>,
  meter: Pick<Meter, 'check'>,
): (event: VendorEvent) => Failure | undefined {
  let rounds = 0;
  return (event) => {
    if (event.type === 'round' && invocation.hostCapsTurns && ++rounds === request.maxTurns)
      return { code: 'max_turns', message: `Stopped at the cap of ${rounds} model rounds.` };
    if (event.type === 'notice' && request.strict && isSetupOff(event)) return setupFailure(event);
    return meter.check(event);
  };
}
