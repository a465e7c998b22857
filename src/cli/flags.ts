import { Args, Flags, type Interfaces } from '@oclif/core';
import { HarnError } from '../base/errors/harn-error.js';
import { MAX_TIMEOUT_MS } from '../base/process/timers.js';
import type { Shard } from '../base/shards.js';
import { parseDuration } from '../base/text/duration.js';

export function timeoutFlag(description: string): Interfaces.OptionFlag<number | undefined> {
  return Flags.custom<number>({
    description,
    helpValue: '<time>',
    async parse(text) {
      const ms = parseDuration(/^\d+$/.test(text) ? `${text}ms` : text) ?? 0;
      if (ms >= 1 && ms <= MAX_TIMEOUT_MS) return ms;
      throw new HarnError(
        'usage',
        `Expected a time from 1ms to 24d, such as 90s or 5m, but received: ${text}`,
      );
    },
  })();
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

/** A flag that takes one word. */
export const valueFlag = (
  description: string,
  helpValue: string,
): Interfaces.OptionFlag<string | undefined> => Flags.string({ description, helpValue });

export const requiredFlag = (description: string, helpValue: string): Interfaces.OptionFlag<string> =>
  Flags.string({ description, helpValue, required: true });

/** Refuses a flag beside any of these. With `exclusive`, the usage line would say that they also exclude each other. */
export const notWith = (...flags: string[]) => [{ type: 'none' as const, flags }];

// oclif would otherwise fill an absent argument from stdin.
export const optionalArgument = (description: string) => Args.string({ description, ignoreStdin: true });

export const requiredArgument = (description: string) =>
  Args.string({ description, required: true, ignoreStdin: true });

export const restArgument = (description: string) =>
  Args.string({ description, multiple: true, ignoreStdin: true });

export const adapterIdArgument = requiredArgument('An id from "harn adapter list".');

export const adapterIdsArgument = restArgument(
  'Ids from "harn adapter list". Default: every enabled adapter.',
);

export const RUN_ID = 'From "harn workflow list": whole, its start or end, or "latest".';

export const runIdArgument = Args.string({ description: RUN_ID, required: true });

export const shardFlag: Interfaces.OptionFlag<Shard | undefined> = Flags.custom<Shard>({
  description: 'Run one of several equal parts, such as 2/3.',
  helpValue: '<i/n>',
  async parse(text) {
    const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
    if (index >= 1 && index <= count) return { index, count };
    throw new HarnError(
      'usage',
      `Expected a part and the number of parts, such as 2/3, but received: ${text}`,
    );
  },
})();
