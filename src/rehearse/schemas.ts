import * as z from 'zod';
import { findingFields } from './diff/schemas.js';

const buildSchema = z.object({
  binary: z.string().describe('The executable, as an absolute path.'),
  binaryVersion: z.string().optional(),
  outcome: z
    .string()
    .describe(
      'Today one of: observed, failed, skipped. If either build failed, no capability was compared. It is skipped when none was asked for.',
    ),
  note: z.string().optional().describe('Why it failed.'),
});

const shapesSchema = z.array(
  z.object({
    event: z.string().describe("The vendor's name for the type of event."),
    field: z.string().optional().describe('A path within it. Absent when the whole event type is meant.'),
  }),
);

const diffSchema = z.object({
  generatedAt: z.iso.datetime(),
  adapter: z.string(),
  from: buildSchema,
  to: buildSchema,
  ...findingFields,
  lost: z.boolean().describe('Whether any verdict got worse.'),
  verdicts: z
    .array(
      z.object({
        dimension: z.string(),
        from: z.string(),
        to: z.string(),
        lost: z.boolean(),
        note: z.string().optional().describe('What the worse of the two lacked.'),
      }),
    )
    .describe(
      'Those that changed. Each is supported, partial or unsupported, as observed, or unavailable where its scenario can no longer run.',
    ),
  appeared: shapesSchema.describe('Printed by "to" in every run, and by "from" in none.'),
  vanished: shapesSchema.describe('Printed by "from" in every run, and by "to" in none.'),
  notCompared: z.array(z.object({ dimension: z.string(), reason: z.string() })),
});

export type DiffReport = z.infer<typeof diffSchema>;

export const reports = {
  diff: diffSchema,
  recording: z.object({
    adapter: z.string(),
    fixture: z
      .looseObject({ source: z.string(), output: z.array(z.unknown()) })
      .describe("The SDK's Fixture."),
    path: z.string().optional().describe('The file that was written, if any.'),
    problem: z.string().optional().describe('Why the fixture cannot be used yet.'),
  }),
};
