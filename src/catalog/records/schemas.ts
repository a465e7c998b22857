import * as z from 'zod';
import { digestSchema, signatureSchema } from '../../base/store/schemas.js';

const observationSchema = z.object({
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

const entrySchema = z.object({
  adapter: z.string(),
  current: z
    .boolean()
    .describe('Whether it counts. The fields after "reason" are there whenever its seal holds.'),
  reason: z
    .string()
    .optional()
    .describe('Why it does not, such as version_changed, billing_mode or tampered.'),
  ...recordSchema
    .pick({
      binaryVersion: true,
      observedAt: true,
      billingMode: true,
      endpoint: true,
      observations: true,
      recordDigest: true,
    })
    .partial().shape,
});

export const reports = {
  attestations: z.object({ attestations: z.array(entrySchema), rehearsals: z.array(entrySchema) }),
};

export type RecordEntry = z.infer<typeof entrySchema>;
export type RecordListing = z.infer<typeof reports.attestations>;
export type Observation = z.infer<typeof observationSchema>;
export type Observations = z.infer<typeof observationsSchema>;
export type ObservationRecord = z.infer<typeof recordSchema>;

export const files = { record: recordSchema };
