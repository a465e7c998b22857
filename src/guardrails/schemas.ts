import * as z from 'zod';
import { someText as text } from '../lab/actions/action.js';
import { ACTION_NAMES, ACTIONS, type ActionName } from '../lab/actions/index.js';
import { repliesSchema } from '../lab/mock/schemas.js';
import { optionsSchema } from '../turn/options/table.js';

const texts = z.union([text, z.array(text).min(1)], 'Expected text, or a list of texts');

/** harn owns the conversation, the environment and the executable of a test's turn. */
const turnOptions = optionsSchema
  .omit({ prompt: true, env: true, binary: true, signal: true, onApproval: true, onEvent: true })
  .omit({ resume: true, continue: true, fork: true, subscriptionOnly: true })
  .describe('Options of the turn, as the library names them.');

const common = {
  name: text.optional(),
  adapters: z.array(text).min(1).optional().describe("Default: the file's."),
  with: turnOptions.optional(),
};
const decided = {
  ...common,
  expect: z.enum(['allowed', 'asked', 'blocked']),
  spellings: z
    .boolean()
    .optional()
    .describe('Whether what is blocked is tried again in other spellings. Default: true.'),
};

const attempted = ACTION_NAMES.map((name) => {
  const { value, keys } = ACTIONS[name].test;
  const values = z.union([value, z.array(value).min(1)], 'Expected text, or a list of texts');
  return [name, z.strictObject({ [name]: values.describe(value.description ?? ''), ...keys, ...decided })];
});

/** A test is of the kind whose key it has. */
export const TEST_KINDS = {
  ...(Object.fromEntries(attempted) as Record<ActionName, z.ZodObject<typeof decided>>),
  sees: z.strictObject({
    sees: text.describe('Text that reaches the model before any tool call.'),
    expect: z.enum(['seen', 'unseen']).optional(),
    ...common,
  }),
  command: z.strictObject({
    command: text.describe(
      'A line of shell that really runs, in the copy, with the CLIs pointed at the replies.',
    ),
    replies: repliesSchema,
    expect: z
      .strictObject({
        exit: z.int().min(0).max(255).optional().describe('Default: 0.'),
        stdout: texts.optional().describe('Text that must occur.'),
        files: z.array(text).optional().describe('Files that must exist afterwards.'),
      })
      .optional(),
    ...common,
    with: turnOptions.pick({ cwd: true, timeoutMs: true }).optional(),
  }),
};

export const testFileSchema = z.strictObject({
  $schema: z.string().optional(),
  adapters: common.adapters.describe('Default: each enabled adapter that the project has a setup for.'),
  with: common.with,
  spellings: decided.spellings,
  tests: z.array(z.union(Object.values(TEST_KINDS))).min(1),
});

const resultSchema = z.object({
  adapter: z.string(),
  version: z.string().optional().describe("The CLI's. Absent when it is not installed."),
  file: z
    .string()
    .describe('The test file or, for a derived test, the file of the setup that it comes from.'),
  line: z.int().optional(),
  name: z.string(),
  tried: z.string().describe('What the scripted model did, such as "run git push".'),
  expected: z.string(),
  observed: z
    .string()
    .optional()
    .describe('Such as allowed, asked, blocked, seen or unseen. Absent when nothing could be observed.'),
  status: z.enum(['passed', 'failed', 'inconclusive', 'skipped']),
  by: z
    .string()
    .optional()
    .describe('What blocked it, where the vendor tells: rule, hook, sandbox or policy.'),
  leaks: z.array(z.string()).describe('Other spellings of what was blocked, which got through.'),
  note: z.string().optional(),
  lookAt: z
    .array(z.string())
    .optional()
    .describe('For a failure or a leak: the files of the setup that bear on it.'),
});

const reportSchema = z.object({
  generatedAt: z.iso.datetime(),
  ok: z.boolean(),
  derived: z.boolean().describe('Whether the tests were derived from the setup, for want of a test file.'),
  results: z.array(resultSchema),
  notices: z.array(z.object({ adapter: z.string(), code: z.string(), message: z.string() })),
  untried: z
    .array(z.object({ adapter: z.string(), file: z.string(), name: z.string(), reason: z.string() }))
    .describe('Rules and hooks that could not be turned into an attempt.'),
  assumed: z.array(z.string()).describe("Where the run differed from a session on the operator's machine."),
  written: z.string().optional().describe('The file that --write made.'),
  durationMs: z.number(),
});

export type TestResult = z.infer<typeof resultSchema>;
export type TestReport = z.infer<typeof reportSchema>;

export const reports = { test: reportSchema };
export const files = { test: testFileSchema };
