import * as z from 'zod';
import { digestSchema, signatureSchema } from '../store/schemas.js';

export const observationSchema = z.object({
  observed: z
    .enum(['supported', 'partial', 'unsupported', 'skipped'])
    .describe('"skipped" means that the host lacked something that the check needs.'),
  graded: z
    .boolean()
    .optional()
    .describe('The check can tell "supported" from "partial". Otherwise a pass confirms either claim.'),
  note: z.string().optional(),
});

export const observationsSchema = z.record(z.string(), observationSchema);

export const recordSchema = z.object({
  schemaVersion: z.literal(1),
  adapter: z.string(),
  binaryVersion: z.string(),
  binaryFingerprint: digestSchema.describe("Of the executable's resolved path, size and modification time."),
  profileDigest: digestSchema,
  adapterDigest: digestSchema.describe(
    "Of the plugin's version and what it does with the bench's standard inputs.",
  ),
  billingMode: z.enum(['subscription', 'any']).optional(),
  endpoint: z.literal('custom').optional().describe('The operator had redirected the vendor.'),
  observedAt: z.iso.datetime(),
  observations: observationsSchema,
  recordDigest: digestSchema,
  signature: signatureSchema,
});

export type Observation = z.infer<typeof observationSchema>;
export type Observations = z.infer<typeof observationsSchema>;
export type ObservationRecord = z.infer<typeof recordSchema>;

export const files = { record: recordSchema };
