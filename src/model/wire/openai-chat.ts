import * as z from 'zod';
import { openaiResponses } from './openai-responses.js';
import { type Answer, countNodes, type Frame, type Wire } from './wire.js';

const requestSchema = z.object({
  model: z.string().optional(),
  stream: z.boolean().nullish(),
  reasoning_effort: z.string().nullish(),
  messages: z.array(z.looseObject({ role: z.string() })),
});

const head = ({ id, model }: Answer, object: string): object => ({
  id: `chatcmpl-${id}`,
  object,
  created: 0,
  model,
});

const finishReason = ({ call }: Answer): string => (call ? 'tool_calls' : 'stop');

function toolCalls({ id, call }: Answer): object | undefined {
  if (!call) return undefined;
  const input = typeof call.input === 'string' ? call.input : JSON.stringify(call.input);
  return {
    tool_calls: [
      { index: 0, id: `call_${id}`, type: 'function', function: { name: call.name, arguments: input } },
    ],
  };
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
  accepts: (path) => path.endsWith('/chat/completions'),
  read(body) {
    const request = requestSchema.parse(body);
    return {
      model: request.model,
      effort: request.reasoning_effort ?? undefined,
      stream: request.stream === true,
      toolResults: request.messages.filter(({ role }) => role === 'tool').length,
      images: countNodes(request.messages, ({ type }) => type === 'image_url'),
    };
  },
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
    const message = { role: 'assistant', content: answer.deltas.join('') || null, ...toolCalls(answer) };
    return {
      ...head(answer, 'chat.completion'),
      choices: [{ index: 0, message, finish_reason: finishReason(answer) }],
      usage: usageOf(answer),
    };
  },
  error: openaiResponses.error,
};
