import * as z from 'zod';
import { EXACT_VERSION } from './exact-version.js';

const flag = z.boolean('true or false').optional();

export const adapterConfigSchema = z.object(
  {
    enabled: flag.describe('Whether the adapter is in the default registry.'),
    binary: z
      .string('a path or a command name')
      .min(1, 'a path or a command name')
      .optional()
      .describe("The vendor's executable. Counts in the user's file only."),
    release: z
      .string('an exact version such as "1.2.3"')
      .regex(EXACT_VERSION, 'an exact version such as "1.2.3"')
      .optional()
      .describe("Pins the vendor's CLI to this version. The project's file wins over the user's."),
  },
  'an object',
);

export const workflowConfigSchema = z.object(
  { subscriptionOnly: flag.describe('The default billing mode of every command.') },
  'an object',
);

const rowNames = z
  .array(z.string("a row's name or command").min(1, "a row's name or command"), 'a list')
  .optional();

export const gateConfigSchema = z
  .object(
    {
      required: rowNames.describe('Rows of the Commands table that must pass too, in this order.'),
      skip: rowNames.describe('Rows that the gate need not run, whatever they look like.'),
    },
    'an object',
  )
  .describe("Counts in the project's file only, as the gate's base commit has it.");

const dollars = z.number('dollars per million tokens').min(0, 'dollars per million tokens');

export const pricesSchema = z
  .record(
    z.string(),
    z.strictObject(
      { input: dollars, cachedInput: dollars.optional(), output: dollars },
      'an object with input, output and, if it differs, cachedInput',
    ),
    'an object',
  )
  .describe('By model id, for a vendor that reports tokens but no money.');

/** Each message completes "… must be". */
export const configSchema = z.object(
  {
    $schema: z.string('a string').optional(),
    defaultAdapter: z.string('an adapter id').min(1, 'an adapter id').optional(),
    workflow: workflowConfigSchema.optional(),
    gate: gateConfigSchema.optional(),
    accept: z
      .array(
        z.object(
          {
            id: z.string("a finding's id").min(1, "a finding's id"),
            reason: z.string('a reason').regex(/\S/, 'a reason'),
          },
          'an object with id and reason',
        ),
        'a list',
      )
      .optional()
      .describe(
        "Findings of harn test and harn audit that do not fail the run. Counts in the project's file only.",
      ),
    prices: pricesSchema.optional(),
    adapters: z.record(z.string(), adapterConfigSchema, 'an object').optional(),
  },
  'an object',
);

export type ConfigFile = z.infer<typeof configSchema>;

export const files = { config: configSchema };
