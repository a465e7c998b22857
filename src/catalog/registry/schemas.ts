import * as z from 'zod';
import type { Profile } from '../../sdk/index.js';

/** Ids name record files, so nothing that could leave a folder, or collide where case is ignored, is one. */
export const ADAPTER_ID = /^[a-z0-9][a-z0-9-]{0,63}$/;

export const ADAPTER_ID_RULE = 'must be lower-case letters, digits and hyphens, at most 64';

const text = z.string().min(1).max(2000);

const claimSchema = z
  .object({ support: z.enum(['supported', 'partial', 'unsupported', 'unknown']), note: text.optional() })
  .refine(({ support, note }) => support !== 'partial' || note?.trim(), 'a partial claim needs a note');

export const profileSchema = z.object({
  id: z.string().regex(ADAPTER_ID, ADAPTER_ID_RULE),
  displayName: text,
  binary: text,
  installHint: text,
  loginHint: text,
  effortValues: z.array(text),
  verified: z.object({ date: text, version: text }).optional(),
  capabilities: z.record(z.string(), claimSchema),
  notApplicable: z.record(z.string(), text).optional(),
  billingVariables: z.array(text).optional(),
  loginVariables: z.array(text).optional(),
  note: text.optional(),
}) satisfies z.ZodType<Profile>;

export const pluginProblemsSchema = z.array(z.object({ plugin: z.string(), message: z.string() }));

const listedSchema = profileSchema.extend({
  enabled: z.boolean().describe('Whether it is in the default registry.'),
  release: z.string().optional().describe('The version that the config pins.'),
  plugin: z.object({ name: z.string(), version: z.string() }),
});

export const reports = {
  adapters: z.object({ adapters: z.array(listedSchema), pluginProblems: pluginProblemsSchema }),
  adapter: listedSchema,
};
