import * as z from 'zod';
import { valueAt } from '../../../base/text/json-object.js';
import { cacheMarkersIn, findNodes, nulls, objectsIn, progressOf, systemText, textOf } from './request.js';
import { anthropicFault } from './schema-rules.js';
import type { Answer, Frame, Wire } from './wire.js';

const requestSchema = z.object({
  model: z.string().optional(),
  stream: z.boolean().optional(),
  output_config: z.object({ effort: z.string().optional() }).nullish(),
  system: z.unknown().optional(),
  tools: z.unknown().optional(),
  messages: z.unknown(),
});

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  409: 'conflict_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
  529: 'overloaded_error',
};

const frame = (type: string, fields: object = {}, delta = false): Frame => ({
  event: type,
  data: { type, ...fields },
  delta,
});

const toolUse = ({ id, name, input }: Answer['calls'][number]): object => ({
  type: 'tool_use',
  id: `toolu_${id}`,
  name,
  input,
  caller: { type: 'direct' },
});

function message(answer: Answer): Record<string, unknown> {
  const { id, model, deltas, calls, usage } = answer;
  const text = deltas.length > 0 ? [{ type: 'text', text: deltas.join(''), citations: null }] : [];
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [...text, ...calls.map(toolUse)],
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    ...nulls('stop_sequence', 'stop_details', 'container', 'diagnostics'),
    usage: {
      ...nulls(
        'cache_creation',
        'inference_geo',
        'output_tokens_details',
        'server_tool_use',
        'service_tier',
        'speed',
      ),
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      cache_read_input_tokens: usage.cacheReadTokens,
      cache_creation_input_tokens: usage.cacheWriteTokens,
    },
  };
}

function block(index: number, opening: object, deltas: object[], isText: boolean): Frame[] {
  return [
    frame('content_block_start', { index, content_block: opening }),
    ...deltas.map((delta) => frame('content_block_delta', { index, delta }, isText)),
    frame('content_block_stop', { index }),
  ];
}

/** A skill's text, or word of a tool, comes beside the result of the call that loads it. It is no new prompt. */
function withSkillInResult(message: Record<string, unknown>): Record<string, unknown> {
  const parts = objectsIn(message.content);
  const launch = parts.find(
    ({ type, content }) =>
      type === 'tool_result' &&
      (textOf(content).startsWith('Launching skill: ') ||
        objectsIn(content).some((part) => part.type === 'tool_reference')),
  );
  if (!launch) return message;
  const whole = { ...launch, content: `${textOf(launch.content)}\n${textOf(parts)}` };
  const others = parts.filter(({ type }) => type !== 'text');
  return { ...message, content: others.map((part) => (part === launch ? whole : part)) };
}

export const anthropicMessages: Wire = {
  promptFields: ['tools', 'system', 'messages'],
  needsCacheMarkers: true,
  accepts: (path) => path.endsWith('/v1/messages'),
  aside: (path) => (path.endsWith('/count_tokens') ? { input_tokens: 1 } : undefined),
  read(body) {
    const request = requestSchema.parse(body);
    const messages = objectsIn(request.messages).map(withSkillInResult);
    return {
      model: request.model,
      effort: request.output_config?.effort,
      stream: request.stream === true,
      system: systemText(request.system, messages),
      tools: objectsIn(request.tools).map(({ name, type }) => ({ name: String(name ?? type) })),
      ...progressOf(messages, ({ content }) =>
        objectsIn(content)
          .filter(({ type }) => type === 'tool_result')
          .map(({ tool_use_id, content, is_error }) => ({
            callId: String(tool_use_id),
            text: textOf(content),
            ...(is_error === true && { isError: true as const }),
          })),
      ),
      images: findNodes(messages, ({ type }) => type === 'image').length,
      cacheMarkers: cacheMarkersIn(body),
    };
  },
  schemas(body) {
    const answer =
      valueAt(body, ['output_config', 'format', 'schema']) ?? valueAt(body, ['output_format', 'schema']);
    return [
      ...objectsIn(valueAt(body, ['tools'])).map(({ name, input_schema, strict }, index) => ({
        tool: true,
        name: String(name),
        at: `tools.${index}.custom.input_schema`,
        schema: input_schema,
        strict: strict === true,
      })),
      { tool: false, name: '', at: 'output_config.format.schema', schema: answer, strict: true },
    ];
  },
  rejects(sent) {
    const message = anthropicFault(sent);
    return message === undefined ? undefined : { message };
  },
  frames(answer) {
    const { deltas, calls } = answer;
    const { stop_reason, usage, ...whole } = message(answer);
    const texts = deltas.map((text) => ({ type: 'text_delta', text }));
    const callBlocks = calls.flatMap((call, index) => {
      const input = { type: 'input_json_delta', partial_json: JSON.stringify(call.input) };
      return block(index + (texts.length > 0 ? 1 : 0), { ...toolUse(call), input: {} }, [input], false);
    });
    const opening = {
      ...whole,
      content: [],
      stop_reason: null,
      usage: { ...(usage as object), output_tokens: 1 },
    };
    return [
      frame('message_start', { message: opening }),
      ...(texts.length > 0 ? block(0, { type: 'text', text: '', citations: null }, texts, true) : []),
      ...callBlocks,
      frame('message_delta', {
        delta: { stop_reason, ...nulls('stop_sequence', 'stop_details', 'container') },
        usage,
      }),
      frame('message_stop'),
    ];
  },
  whole: message,
  error: (status, text) => ({
    type: 'error',
    error: {
      type: ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error'),
      message: text,
    },
  }),
};
