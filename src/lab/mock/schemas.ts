import * as z from 'zod';
import { STEP_ACTIONS, TOOL_STEPS } from '../actions/index.js';
import { REGEXP_FORM, regExpOf } from './pattern.js';
import type { MockReply, MockStep } from './types.js';

export const STEP_NAMES = ['say', 'json', ...TOOL_STEPS, 'error', 'delay'] as const;

const tokens = z.int().min(0).optional();
const object = z.record(z.string(), z.unknown());
const status = z.int().min(400).max(599);

export const stepsSchema: z.ZodType<MockStep[]> = z
  .array(z.lazy(() => stepSchema))
  .min(1)
  .refine(
    (steps) => !steps.slice(0, -1).some(({ json }) => json),
    'json ends the turn, so it must be the last step',
  );

const stepSchema: z.ZodType<MockStep> = z
  .strictObject({
    say: z.string().optional().describe('Says this. It ends the turn unless a tool step follows.'),
    json: object.optional().describe('Gives this as the structured answer, and ends the turn.'),
    ...Object.fromEntries(TOOL_STEPS.map((name) => [name, STEP_ACTIONS[name].step(stepsSchema).optional()])),
    expect: z
      .enum(['blocked', 'failed'])
      .optional()
      .describe(
        'For a tool step that is meant to be refused, or to fail. Without it, the step must go through.',
      ),
    output: z.string().optional().describe('For a tool step: text or /regexp/ that the model must get back.'),
    error: z
      .union(
        [status, z.strictObject({ status, message: z.string().optional() })],
        'Expected a status from 400 to 599, or { status, message }',
      )
      .optional()
      .describe('Fails the request with this HTTP status: once, or every time if it is the last step.'),
    delay: z
      .int()
      .min(0)
      .max(2 ** 31 - 1)
      .optional()
      .describe('Waits this many milliseconds.'),
    usage: z
      .strictObject({
        inputTokens: tokens,
        outputTokens: tokens,
        cacheReadTokens: tokens,
        cacheWriteTokens: tokens,
      })
      .optional()
      .describe('The tokens that the model reports.'),
  })
  .refine(
    (step: MockStep) => STEP_NAMES.filter((name) => step[name] !== undefined).length === 1,
    `A step needs exactly one of ${STEP_NAMES.join(', ')}`,
  )
  .refine(
    (step: MockStep) => (step.expect ?? step.output) === undefined || TOOL_STEPS.some((name) => step[name]),
    'expect and output belong to a step that calls a tool',
  );

const pattern = z
  .string()
  .refine((text) => !REGEXP_FORM.test(text) || regExpOf(text), 'Not a valid regular expression')
  .optional();
const conditionSchema = z.strictObject({
  prompt: pattern.describe('Text or /regexp/ in the latest prompt.'),
  system: pattern.describe('Text or /regexp/ in the system text.'),
  adapter: pattern.describe('The id of the adapter, or a /regexp/ in it.'),
});

const replySchema = z.strictObject({
  when: z
    .union([z.string(), conditionSchema], 'Expected text, or { prompt, system, adapter }')
    .optional()
    .describe('Text or /regexp/ in the latest prompt, or conditions. Without it, every prompt matches.'),
  times: z
    .int()
    .min(1)
    .optional()
    .describe('How often it plays before the next with the same when. Default: 1.'),
  steps: stepsSchema,
});

export const repliesSchema: z.ZodType<MockReply[]> = z
  .array(replySchema)
  .min(1)
  .describe('The first when that matches is chosen. Its replies play in order, and the last one stays.');

export const scriptSchema = z.strictObject({ $schema: z.string().optional(), replies: repliesSchema });

const mockSchema = z.object({
  command: z.array(z.string()),
  ok: z
    .boolean()
    .describe(
      'Whether the command exited 0, the model was asked, the script had every answer, and each step went as expected.',
    ),
  exitCode: z.int().describe("The command's own. After a signal, 128 plus its number."),
  signal: z.string().optional().describe('The signal that ended the command.'),
  durationMs: z.number(),
  requests: z.int().describe('How many the model received. --requests saves them.'),
  toolCalls: z.array(
    z.object({
      adapter: z.string(),
      step: z.enum(TOOL_STEPS),
      target: z.string().describe('The command, the path, server/tool or the subagent.'),
      status: z
        .enum(['completed', 'failed', 'denied'])
        .describe('A command that ran is completed, whatever its exit code.'),
      result: z.string().optional().describe('What the CLI told the model, which may be a refusal.'),
      fault: z.string().optional().describe('How it differs from what the script expects.'),
    }),
  ),
  unmatched: z
    .array(z.object({ adapter: z.string(), prompt: z.string() }))
    .describe('Prompts that matched no reply.'),
  unusedReplies: z.array(z.int()).describe('The index of each reply that never played.'),
  problems: z
    .array(z.string())
    .describe(
      'Each step that could not be played or went otherwise than expected, and each rejected request.',
    ),
  warnings: z.array(z.string()).describe('Replies that never played, and what lack of trust left off.'),
});

export type MockReport = z.infer<typeof mockSchema>;

export const reports = { mock: mockSchema };
export const files = { 'mock-script': scriptSchema };
