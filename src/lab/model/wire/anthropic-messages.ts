import * as z from 'zod';
import { cacheMarkersIn, findNodes, objectsIn, progressOf, systemText, textOf } from './request.js';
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
  400: 'invalid_request_error',
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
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
});

function message(answer: Answer): Record<string, unknown> {
  const { id, model, deltas, calls, usage } = answer;
  const text = deltas.length > 0 ? [{ type: 'text', text: deltas.join('') }] : [];
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [...text, ...calls.map(toolUse)],
    stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: {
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

/** A skill's text comes beside the result of the call that loads it. It is part of that result, and no new prompt. */
function withSkillInResult(message: Record<string, unknown>): Record<string, unknown> {
  const parts = objectsIn(message.content);
  const launch = parts.find(
    ({ type, content }) => type === 'tool_result' && textOf(content).startsWith('Launching skill: '),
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
          .map(({ tool_use_id, content }) => ({ callId: String(tool_use_id), text: textOf(content) })),
      ),
      images: findNodes(messages, ({ type }) => type === 'image').length,
      cacheMarkers: cacheMarkersIn(body),
    };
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
      ...(texts.length > 0 ? block(0, { type: 'text', text: '' }, texts, true) : []),
      ...callBlocks,
      frame('message_delta', { delta: { stop_reason, stop_sequence: null }, usage }),
      frame('message_stop'),
    ];
  },
  whole: message,
  error: (status, text) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message: text },
  }),
};
