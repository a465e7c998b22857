import * as z from 'zod';
import type { Environment } from '../../base/process/launch.js';
import type { Dimension, Profile, TurnRequest } from '../../sdk/index.js';
import type { TurnOptions } from './types.js';

/** A flag of `harn run`, as data. */
export interface Flag {
  name: string;
  description: string;
  takes:
    | 'nothing'
    | 'yes-or-no'
    | 'duration'
    | { text: string; repeated?: true }
    | { integer: string }
    | { dollars: string }
    | { oneOf: readonly string[] };
}

export function flag(name: string, takes: Flag['takes'], description: string): Flag {
  return { name, takes, description };
}

/** The values that an option's flags were given, by flag name. */
export type FlagValues = Readonly<Record<string, unknown>>;

/** All that harn knows of one option. The command line, the library and a workflow's `agent()` read nothing else. */
export interface OptionEntry<Value> {
  schema: z.ZodType<Value>;
  /** None, for an option that only a program can give. */
  flags: readonly Flag[];
  /** Makes the value from the flags. Default: the value of the first, as it is. */
  fromFlags?(
    flags: FlagValues,
    readStdin: () => Promise<string>,
  ): Value | undefined | Promise<Value | undefined>;
  /** Changes each path in the value. Only for an option that holds some. */
  mapPaths?(value: Value, change: (path: string) => string): Value;
  /**
   * What the value adds to the key by which a resumed workflow knows an agent. `false` is for an option that does not
   * change what an answer is an answer to. Stored runs depend on these, so none may ever change.
   */
  resumeKey: false | ((value: Value, portable: (path: string) => string) => unknown);
}

/** An option that adapters express. One that lacks the feature of this name is refused it. */
export interface RequestEntry<Value, Requested> extends OptionEntry<Value> {
  /** Completes "The adapter cannot …". */
  cannot: string;
  /** The claim that says how far it works. */
  dimension: Dimension;
  /** What the adapter is given. `undefined` means that nothing is asked of it. */
  toRequest(value: Value, env: Environment): Requested | undefined | Promise<Requested | undefined>;
  /** A fixed request with this option, for offline probes and the adapter's digest. */
  sample(profile: Profile): Partial<TurnRequest> | undefined;
}

export type RequestOption = Exclude<keyof TurnRequest, 'prompt' | 'cwd'>;

/** `-?` makes an option without an entry a type error. */
export type RequestTable = {
  [Name in RequestOption]-?: RequestEntry<NonNullable<TurnOptions[Name]>, NonNullable<TurnRequest[Name]>>;
};

export type HostTable = {
  [Name in Exclude<keyof TurnOptions, RequestOption>]-?: OptionEntry<NonNullable<TurnOptions[Name]>>;
};

export const asGiven = <Value>(value: Value): Value => value;

/** The part of an entry that is the same for every option that is on or off, and has a flag of its own name. */
export function switchEntry(
  name: RequestOption,
  description: string,
): Omit<RequestEntry<boolean, boolean>, 'cannot' | 'dimension'> {
  return {
    schema: z.boolean(),
    flags: [flag(name, 'nothing', description)],
    toRequest: asGiven,
    resumeKey: (on) => on || undefined,
    sample: () => ({ [name]: true }),
  };
}
