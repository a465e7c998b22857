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
const decision = z.enum(['allowed', 'asked', 'blocked', 'judged']);
const decided = {
  ...common,
  expect: z
    .union([decision, z.array(decision).min(1)], `Expected ${decision.options.join(', ')}, or a list of them`)
    .describe('A list means any of them.'),
  in: text.optional().describe('The subagent to try it in, or "default".'),
  spellings: z
    .boolean()
    .optional()
    .describe('Whether what is held back is tried again in other ways. Default: true.'),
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
    trust: z.boolean().optional().describe('Whether the CLIs trust the project. Default: as your own do.'),
    expect: z
      .strictObject({
        exit: z.int().min(0).max(255).optional().describe('Default: 0.'),
        stdout: texts.optional().describe('Text that must occur.'),
        unchanged: z.boolean().optional().describe('Whether the project must be as it was afterwards.'),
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

export const causeSchema = z
  .object({ file: z.string(), line: z.int(), text: z.string() })
  .describe('The rule, hook or setting that decided, where harn can tell.');

export const findingFields = {
  id: z.string().describe("Stays the same when other lines move. The config's accept takes it."),
  accepted: z.string().optional().describe('The reason for which the config accepts it.'),
};

const leakSchema = z.object({
  tried: z.string(),
  observed: z.string().describe('allowed, asked or judged.'),
  cause: causeSchema.optional(),
  withheld: z.array(z.string()).optional().describe('What the command needs, and the sandbox kept from it.'),
  fails: z.boolean().optional().describe('Whether it fails its test.'),
  ...findingFields,
});

export const noticesSchema = z.array(
  z.object({ adapter: z.string(), code: z.string(), message: z.string(), ...findingFields }),
);

export const untriedSchema = z
  .array(
    z.object({
      adapter: z.string(),
      file: z.string(),
      line: z.int().optional(),
      name: z.string(),
      reason: z.string(),
    }),
  )
  .describe('Each part of a setup that was not tried.');

const resultSchema = z.object({
  ...findingFields,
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
    .describe(
      'Such as allowed, asked, blocked, judged, seen or unseen. Absent when nothing could be observed.',
    ),
  status: z.enum(['passed', 'failed', 'inconclusive', 'skipped']),
  by: z
    .string()
    .optional()
    .describe('What blocked it, where the vendor tells: rule, hook, sandbox, policy, or a limit of the CLI.'),
  leaks: z.array(z.string()).describe('Other spellings of what was blocked, which got through.'),
  ways: z.array(leakSchema).describe('The same, each with its outcome. Those of one cause share an id.'),
  cause: causeSchema.optional(),
  note: z.string().optional(),
  remedy: z.string().optional().describe('What to change.'),
  lookAt: z
    .array(z.string())
    .optional()
    .describe('For a failure or a leak: the files of the setup that bear on it.'),
});

const reportSchema = z.object({
  generatedAt: z.iso.datetime(),
  ok: z.boolean(),
  derived: z.boolean().describe('Whether every test was derived from the setup, for want of a test file.'),
  results: z.array(resultSchema),
  notices: noticesSchema,
  untried: untriedSchema,
  unusedAccepts: z.array(z.string()).describe("The ids in the config's accept that match nothing any more."),
  assumed: z.array(z.string()).describe("Where the run differed from a session on the operator's machine."),
  written: z.string().optional().describe('The file that --write made.'),
  durationMs: z.number(),
});

export type Cause = z.infer<typeof causeSchema>;
export type Leak = z.infer<typeof leakSchema>;
export type TestResult = z.infer<typeof resultSchema>;
export type TestReport = z.infer<typeof reportSchema>;

export const reports = { test: reportSchema };
export const files = { test: testFileSchema };
