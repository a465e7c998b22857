import { Flags, type Interfaces } from '@oclif/core';
import type { Flag, FlagValues } from '../turn/options/entry.js';
import { TURN_OPTIONS } from '../turn/options/table.js';
import type { TurnOptions } from '../turn/options/types.js';
import { dollarsFlag, repeatedFlag, timeoutFlag } from './flags.js';

function toOclif({ description, takes }: Flag): Interfaces.FlagInput[string] {
  if (takes === 'duration') return timeoutFlag(description);
  if (typeof takes === 'string') return Flags.boolean({ description, allowNo: takes === 'yes-or-no' });
  if ('oneOf' in takes) return Flags.string({ description, options: takes.oneOf });
  if ('dollars' in takes) return dollarsFlag({ description, helpValue: takes.dollars });
  if ('integer' in takes) return Flags.integer({ description, helpValue: takes.integer, min: 1 });
  if (takes.repeated) return repeatedFlag(description, takes.text);
  return Flags.string({ description, helpValue: takes.text });
}

/** The flags of every option of a turn. */
export const turnFlags: Interfaces.FlagInput = Object.fromEntries(
  TURN_OPTIONS.flatMap(([, { flags }]) => flags.map((flag) => [flag.name, toOclif(flag)])),
);

/** The options that those flags were given for. The turn checks them. */
export async function readTurnFlags(
  values: FlagValues,
  readStdin: () => Promise<string>,
): Promise<Partial<TurnOptions>> {
  const options: Record<string, unknown> = {};
  for (const [name, { flags, fromFlags }] of TURN_OPTIONS) {
    const given = flags.find((flag) => values[flag.name] !== undefined);
    if (given) options[name] = fromFlags ? await fromFlags(values, readStdin) : values[given.name];
  }
  return options;
}
