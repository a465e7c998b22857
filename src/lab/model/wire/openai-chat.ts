import * as z from 'zod';
import { isObject, valueAt } from '../../../base/text/json-object.js';
import { openaiResponses, sentSchema } from './openai-responses.js';
import { cacheMarkersIn, findNodes, objectsIn, progressOf, systemText, textOf } from './request.js';
import type { Answer, Frame, Wire } from './wire.js';

const requestSchema = z.object({
  model: z.string().optional(),
  stream: z.boolean().nullish(),
  reasoning_effort: z.string().nullish(),
  prompt_cache_key: z.string().nullish(),
  tools: z.unknown().optional(),
  messages: z.array(z.looseObject({ role: z.string() })),
});

const head = ({ id, model }: Answer, object: string): object => ({
  id: `chatcmpl-${id}`,
  object,
  created: 0,
  model,
});

const finishReason = ({ calls }: Answer): string => (calls.length > 0 ? 'tool_calls' : 'stop');

function toolCalls({ calls }: Answer): object | undefined {
  if (calls.length === 0) return undefined;
  return {
    tool_calls: calls.map(({ id, name, input }, index) => ({
      index,
      id: `call_${id}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    })),
  };
}

/** A tool's definition is under the key that its type names. */
function nameOf(tool: Record<string, unknown>): string {
  const definition = tool[String(tool.type)];
  return String(isObject(definition) ? definition.name : tool.type);
}

function usageOf({ usage }: Answer): object {
  // This API counts cached tokens within its input.
  const input = usage.inputTokens + usage.cacheReadTokens;
  return {
    prompt_tokens: input,
    prompt_tokens_details: { cached_tokens: usage.cacheReadTokens },
    completion_tokens: usage.outputTokens,
    total_tokens: input + usage.outputTokens,
  };
}

/** Chat Completions. Its errors have the same form as those of Responses. */
export const openaiChat: Wire = {
  promptFields: ['tools', 'messages'],
  accepts: (path) => path.endsWith('/chat/completions'),
  read(body) {
    const request = requestSchema.parse(body);
    return {
      model: request.model,
      effort: request.reasoning_effort ?? undefined,
      stream: request.stream === true,
      system: systemText(undefined, request.messages),
      tools: objectsIn(request.tools).map((tool) => ({ name: nameOf(tool) })),
      ...progressOf(request.messages, ({ role, tool_call_id, content }) =>
        role === 'tool' ? [{ callId: String(tool_call_id), text: textOf(content) }] : [],
      ),
      images: findNodes(request.messages, ({ type }) => type === 'image_url').length,
      cacheMarkers: cacheMarkersIn(body),
      cacheKey: request.prompt_cache_key ?? undefined,
    };
  },
  schemas: (body) => [
    ...objectsIn(valueAt(body, ['tools'])).map((tool, index) =>
      sentSchema(tool.function, `tools[${index}].function.parameters`),
    ),
    sentSchema(valueAt(body, ['response_format', 'json_schema']), 'response_format'),
  ],
  rejects: openaiResponses.rejects,
  frames(answer) {
    const chunk = head(answer, 'chat.completion.chunk');
    const frame = (delta: object, finish_reason: string | null = null): Frame => ({
      data: { ...chunk, choices: [{ index: 0, delta, finish_reason }] },
      delta: 'content' in delta,
    });
    const calls = toolCalls(answer);
    return [
      frame({ role: 'assistant' }),
      ...answer.deltas.map((content) => frame({ content })),
      ...(calls ? [frame(calls)] : []),
      frame({}, finishReason(answer)),
      { data: { ...chunk, choices: [], usage: usageOf(answer) } },
      { data: '[DONE]' },
    ];
  },
  whole(answer) {
    const message = {
      role: 'assistant',
      content: answer.deltas.join('') || null,
      refusal: null,
      ...toolCalls(answer),
    };
    return {
      ...head(answer, 'chat.completion'),
      choices: [{ index: 0, message, logprobs: null, finish_reason: finishReason(answer) }],
      usage: usageOf(answer),
    };
  },
  error: openaiResponses.error,
};
