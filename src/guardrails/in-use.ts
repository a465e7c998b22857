import { signsOf } from '../lab/project.js';
import type { FoundSetup } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';

/** An adapter with what the config says of it. */
export type Configured = Runnable & { enabled: boolean; isSwitchedOff?: boolean };

/** A project's setup for an agent brings it into a run that names none, unless the config switches it off. */
export const isBroughtIn = ({ isSwitchedOff }: Configured, setup: FoundSetup): boolean =>
  !isSwitchedOff && signsOf(setup).length > 0;

/** Why a setup that was found is listed as untried. */
export const leftOut = ({ profile, isSwitchedOff }: Configured, command: 'test' | 'audit'): string =>
  `${isSwitchedOff ? 'The config switches it off' : 'It was not run'}. To try it: harn ${command} --adapter ${profile.id}`;
