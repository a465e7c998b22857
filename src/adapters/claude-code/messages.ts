import * as z from 'zod';
import { fields } from '../../sdk/kit/index.js';

const { count, flag, listOf, maybe, objectOf, recordOf, text } = fields;

const input = recordOf(z.unknown());

const tokens = objectOf({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});

const byModel = recordOf(
  z.object({
    inputTokens: count,
    outputTokens: count,
    cacheReadInputTokens: count,
    cacheCreationInputTokens: count,
    costUSD: count,
    costBasis: text,
    contextWindow: count,
  }),
);

const block = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input,
  tool_use_id: text,
  is_error: flag,
  content: maybe(z.union([z.string(), z.array(z.object({ text }))])),
});

/** The `input` of a `hook_callback` request before a tool call. */
export const hookInputSchema = z.object({ tool_name: text, tool_use_id: text, tool_input: input }).catch({});

/** The stream-json output that the adapter reads, as of 2.1.358. */
export const messageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('system'),
    subtype: z.string(),
    session_id: text,
    model: text,
    apiKeySource: text,
    permissionMode: text,
    skills: listOf(z.string()),
    slash_commands: listOf(z.string()),
    sandbox_enabled: flag,
    status: text,
    state: text,
    task_id: text,
    tool_use_id: text,
    error: text,
    error_status: count,
    mcp_servers: maybe(z.array(z.object({ name: z.string(), status: text }))),
    decision_reason_type: text,
    message: text,
    hook_event: text,
    hook_name: text,
    hook_no_verdict: objectOf({ hook_event: text, timed_out: flag }),
    outcome: text,
    exit_code: count,
    stdout: text,
    stderr: text,
    compact_metadata: objectOf({ post_tokens: count }),
  }),
  z.object({
    type: z.enum(['assistant', 'user']),
    tool_result_meta: listOf(
      z.object({
        id: text,
        refused_by: text,
        permission_decision: objectOf({ decision: text, reason_type: text }),
      }),
    ),
    parent_tool_use_id: text,
    error: text,
    message: z.object({ id: text, model: text, stop_reason: text, usage: tokens, content: listOf(block) }),
  }),
  z.object({
    type: z.literal('stream_event'),
    parent_tool_use_id: text,
    event: z.object({
      delta: objectOf({ type: text, text, stop_reason: text }),
      usage: tokens,
      message: objectOf({ id: text, usage: tokens }),
    }),
  }),
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.object({
      subtype: text,
      tool_name: text,
      tool_use_id: text,
      input,
      decision_reason_type: text,
      decision_reason_rule_source: text,
    }),
  }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({
      request_id: text,
      response: maybe(z.looseObject({ session: objectOf({ model_usage: byModel, total_cost_usd: count }) })),
    }),
  }),
  z.object({ type: z.literal('command_lifecycle'), command_uuid: z.string(), state: z.string() }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: text, resetsAt: count, isUsingOverage: flag }),
  }),
  z.object({
    type: z.literal('result'),
    subtype: text,
    is_error: flag,
    result: text,
    errors: listOf(z.string()),
    session_id: text,
    num_turns: count,
    terminal_reason: text,
    prompt_ending: objectOf({ kind: text }),
    api_error_status: count,
    structured_output: z.unknown().optional(),
    total_cost_usd: count,
    usage: tokens,
    modelUsage: byModel,
    model_usage_since_last_result: byModel,
  }),
]);

export type Message = z.infer<typeof messageSchema>;
export type Of<Type> = Message extends infer Member
  ? Member extends { type: infer Types }
    ? Type extends Types
      ? Member
      : never
    : never
  : never;
export type Tokens = z.infer<typeof tokens>;
export type ByModel = NonNullable<z.infer<typeof byModel>>;
