import * as z from 'zod';
import { observationsSchema, recordSchema } from '../catalog/records/schemas.js';

const projectionSchema = z.object({
  outcome: z.string().describe('Today one of: supported, unsupported, inconclusive, skipped.'),
  note: z.string(),
});

const resultSchema = z.object({
  adapter: z.string(),
  outcome: z
    .string()
    .describe(
      'Today one of: recorded; skipped (not installed); unreachable (no answer, for login, limits, an outage or ' +
        'the deadline); failed.',
    ),
  binaryVersion: z.string().optional(),
  observations: observationsSchema.optional().describe('What was recorded.'),
  projection: projectionSchema
    .optional()
    .describe('Present under --projection, once the first turn has passed.'),
  endpoint: recordSchema.shape.endpoint,
  turns: z.int().optional().describe('How many turns were started.'),
  costUsd: z.number().optional().describe("The vendor's own estimate for those of them that it priced."),
  note: z.string().optional().describe('One line on why nothing was recorded.'),
});

export const reports = {
  attest: z.object({
    generatedAt: z.iso.datetime(),
    billingMode: recordSchema.shape.billingMode.unwrap(),
    results: z.array(resultSchema),
    recorded: z.int(),
  }),
};

export type Projection = z.infer<typeof projectionSchema>;
export type AttestResult = z.infer<typeof resultSchema>;
export type AttestReport = z.infer<typeof reports.attest>;
