import * as z from 'zod';
import type { MockReply } from './types.js';

const ACTIONS = ['say', 'json', 'run', 'read', 'write', 'mcp', 'error', 'delay'] as const;

const tokens = z.int().min(0).optional();
const object = z.record(z.string(), z.unknown());
const status = z.int().min(400).max(599);
const toolName = z.string().regex(/^[^/]+\/.+$/, 'Expected server/tool');

const stepSchema = z
  .strictObject({
    say: z.string().optional().describe('Says this. It ends the turn unless a tool step follows.'),
    json: object.optional().describe('Gives this as the structured answer, and ends the turn.'),
    run: z.string().min(1).optional().describe('Runs a shell command.'),
    read: z.string().min(1).optional().describe('Reads a file.'),
    write: z
      .strictObject({ path: z.string().min(1), content: z.string() })
      .optional()
      .describe('Writes a file.'),
    mcp: z
      .union(
        [toolName, z.strictObject({ tool: toolName, input: object.optional() })],
        'Expected server/tool, or { tool, input }',
      )
      .optional()
      .describe('Calls an MCP tool, named as server/tool.'),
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
    (step) => ACTIONS.filter((action) => step[action] !== undefined).length === 1,
    `A step needs exactly one of ${ACTIONS.join(', ')}`,
  );

const replySchema = z.strictObject({
  when: z.string().optional().describe('Text in the latest prompt. Without it, every prompt matches.'),
  steps: z
    .array(stepSchema)
    .min(1)
    .refine(
      (steps) => !steps.slice(0, -1).some(({ json }) => json),
      'json ends the turn, so it must be the last step',
    ),
});

export const repliesSchema: z.ZodType<MockReply[]> = z
  .array(replySchema)
  .min(1)
  .describe('The first reply that matches a prompt is played.');

export const scriptSchema = z.strictObject({ $schema: z.string().optional(), replies: repliesSchema });

const mockSchema = z.object({
  command: z.array(z.string()),
  ok: z
    .boolean()
    .describe('Whether the command exited 0, the model was asked, and the script had every answer.'),
  exitCode: z.int().describe("The command's own. After a signal, 128 plus its number."),
  signal: z.string().optional().describe('The signal that ended the command.'),
  durationMs: z.number(),
  requests: z.int().describe('How many the model received. --requests saves them.'),
  toolCalls: z.array(
    z.object({
      adapter: z.string(),
      step: z.enum(['run', 'read', 'write', 'mcp']),
      target: z.string().describe('The command, the path, or server/tool.'),
      result: z.string().optional().describe('What the CLI told the model, which may be a refusal.'),
    }),
  ),
  unmatched: z
    .array(z.object({ adapter: z.string(), prompt: z.string() }))
    .describe('Prompts that matched no reply.'),
  unusedReplies: z.array(z.int()).describe('The index of each reply that no prompt matched.'),
  problems: z.array(z.string()).describe('Steps that could not be played, each with the reason.'),
});

export type MockReport = z.infer<typeof mockSchema>;

export const reports = { mock: mockSchema };
export const files = { 'mock-script': scriptSchema };
