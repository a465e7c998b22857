import * as z from 'zod';

const breakSchema = z.object({
  area: z.string().describe('Today one of: capability, oneShot, test, audit, command.'),
  summary: z.string(),
  detail: z.string().optional().describe('What the new build said or did.'),
});

const value = z.union([z.string(), z.number()]).optional();

const changeSchema = z.object({
  area: z
    .string()
    .describe(
      'Today one of: oneShot, behaviour, model, effort, tools, prompt, caching, request, flags, command.',
    ),
  summary: z.string(),
  from: value.describe('Absent when the old build had none.'),
  to: value.describe('Absent when the new build has none.'),
  patch: z.string().optional().describe('The change of a text, as the hunks of a unified diff.'),
});

const useSchema = z.object({
  name: z.string(),
  status: z
    .enum(['kept', 'broken', 'unsteady', 'failed_before', 'not_compared'])
    .describe(
      'An unsteady use differed once and not every time. One that is not compared cannot run on this machine.',
    ),
  symptoms: z.array(z.string()).optional(),
  noLonger: z
    .array(z.string())
    .optional()
    .describe('What went amiss on the old build, and does not on the new.'),
  detail: z.string().optional(),
});

const commandRunSchema = z.object({
  exitCode: z.int().optional().describe('Absent when it was stopped.'),
  stdout: z.string().describe('Its end, with paths and ids masked.'),
  stderr: z.string().describe('Its end, with paths and ids masked.'),
  files: z.record(z.string(), z.string()).describe('A digest of each file that it wrote, or "removed".'),
  toolCalls: z.array(z.string()).describe('Each with its result.'),
  faults: z.array(z.string()).describe('Where the script had no answer, or was never asked.'),
});

/** The fields of a diff's report that say what a user would notice. */
const findingFields = {
  ok: z.boolean().describe('Whether something was compared and nothing broke.'),
  broken: z.array(breakSchema).describe('What worked on "from" and does not on "to", worst first.'),
  changes: z.array(changeSchema),
  oneShot: z
    .object({ command: z.string(), uses: z.array(useSchema) })
    .optional()
    .describe('Absent when the adapter describes no one-shot mode, or it was left out.'),
  tests: z
    .object({ total: z.int(), passedBefore: z.int(), passedAfter: z.int() })
    .optional()
    .describe("The project's own tests, if they were asked for."),
  audit: z
    .object({ total: z.int(), compared: z.int(), worse: z.int() })
    .optional()
    .describe('The harms of the audit, if it was asked for. One that is unknown on "from" is not compared.'),
  command: z
    .object({ words: z.array(z.string()), from: commandRunSchema, to: commandRunSchema })
    .optional()
    .describe("The user's own command, if one was given."),
};

export type Break = z.infer<typeof breakSchema>;
export type Change = z.infer<typeof changeSchema>;
export type UseResult = z.infer<typeof useSchema>;
export type CommandRun = z.infer<typeof commandRunSchema>;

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

export const assumedSchema = z
  .array(z.string())
  .optional()
  .describe("Where the runs of the project's tests or command differed from a session on this machine.");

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
  assumed: assumedSchema,
});

export type DiffReport = z.infer<typeof diffSchema>;

/** What one part of a diff adds to the report. `compared` says that it had something that worked to go by. */
export type Findings = Partial<DiffReport> & { compared?: boolean };

export const reports = { diff: diffSchema };
