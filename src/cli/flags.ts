import { Args, Flags, type Interfaces } from '@oclif/core';
import { HarnError } from '../errors/harn-error.js';
import { MAX_TIMEOUT_MS } from '../turn/options/host-options.js';

export function timeoutFlag(description: string): Interfaces.OptionFlag<number | undefined> {
  return Flags.integer({ description, helpValue: '<ms>', min: 1, max: MAX_TIMEOUT_MS });
}

export const dollarsFlag: Interfaces.FlagDefinition<number> = Flags.custom<number>({
  async parse(text) {
    if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
    throw new HarnError('usage', `Expected an amount above 0, such as 2.50, but received: ${text}`);
  },
});

/** A flag that may be repeated, and does not swallow the arguments after it. */
export function repeatedFlag(
  description: string,
  helpValue: string,
): Interfaces.OptionFlag<string[] | undefined> {
  return Flags.string({ description, helpValue, multiple: true, multipleNonGreedy: true });
}

/** Left out, it is `undefined` and the config decides. */
export const subscriptionOnlyFlag: Interfaces.BooleanFlag<boolean | undefined> = Flags.boolean({
  description: 'Let only the stored login pay, never a key or token variable.',
  allowNo: true,
});

/** oclif would otherwise fill an absent argument from stdin. */
export const adapterIdsArgument = Args.string({
  description: 'Ids from "harn adapter list". Default: every enabled adapter.',
  multiple: true,
  ignoreStdin: true,
});
