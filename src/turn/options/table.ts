import * as z from 'zod';
import type { OptionEntry, RequestEntry, RequestOption } from './entry.js';
import { HOST_OPTIONS } from './host-options.js';
import { REQUEST_OPTIONS } from './request-options.js';
import type { TurnOptions } from './types.js';

/** Every option of a turn. To add one, add its field to `TurnRequest` or `TurnOptions`; the compiler asks for the rest. */
export const TURN_OPTIONS = Object.entries({ ...REQUEST_OPTIONS, ...HOST_OPTIONS }) as [
  keyof TurnOptions,
  OptionEntry<unknown>,
][];

/** The part of the table that adapters express. */
export const ADAPTER_OPTIONS = Object.entries(REQUEST_OPTIONS) as [
  RequestOption,
  RequestEntry<unknown, unknown>,
][];

const optional = TURN_OPTIONS.map(([name, { schema }]): [string, z.ZodType] => [name, schema.optional()]);

/** Strict, so that a mistyped option is refused and not dropped. */
export const optionsSchema = z.strictObject({
  ...(Object.fromEntries(optional) as Record<keyof TurnOptions, z.ZodType>),
  prompt: HOST_OPTIONS.prompt.schema,
});

/** The options with every path in them changed, as from relative to absolute. */
export function mapPaths<Options extends TurnOptions>(
  options: Options,
  change: (path: string) => string,
): Options {
  const changed = TURN_OPTIONS.flatMap(([name, entry]) =>
    entry.mapPaths && options[name] !== undefined ? [[name, entry.mapPaths(options[name], change)]] : [],
  );
  return { ...options, ...Object.fromEntries(changed) };
}

/** What the options mean for a resume. One that is not given adds nothing, so a new option keeps every old key. */
export function resumeKeyOf(options: TurnOptions, portable: (path: string) => string): object {
  return Object.fromEntries(
    TURN_OPTIONS.flatMap(([name, { resumeKey }]) =>
      resumeKey && options[name] !== undefined ? [[name, resumeKey(options[name], portable)]] : [],
    ),
  );
}
