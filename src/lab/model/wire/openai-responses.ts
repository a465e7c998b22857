import * as z from 'zod';
import {
  cacheMarkersIn,
  findNodes,
  type OfferedTool,
  objectsIn,
  progressOf,
  systemText,
  textOf,
} from './request.js';
import type { Answer, Frame, Wire } from './wire.js';

const requestSchema = z.object({
  model: z.string().optional(),
  stream: z.boolean().optional(),
  reasoning: z.object({ effort: z.string().nullish() }).nullish(),
  prompt_cache_key: z.string().nullish(),
  instructions: z.unknown().optional(),
  tools: z.unknown().optional(),
  input: z.unknown(),
});

const ERROR_CODES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'invalid_api_key',
  404: 'model_not_found',
  429: 'rate_limit_exceeded',
};

const frame = (type: string, fields: object, delta = false): Frame => ({
  event: type,
  data: { type, ...fields },
  delta,
});

type Item = { type: string; id: string } & Record<string, unknown>;

function items({ id, deltas, calls }: Answer, body: unknown): Item[] {
  const text = deltas.join('');
  // The service's own compaction wants the summary as an opaque item, which the client then sends back.
  if (findNodes(body, ({ type }) => type === 'compaction_trigger').length > 0) {
    return [{ type: 'compaction', id: `cmp_${id}`, encrypted_content: text }];
  }
  const output: Item[] = [];
  if (deltas.length > 0) {
    const content = [{ type: 'output_text', text, annotations: [] }];
    output.push({ type: 'message', id: `msg_${id}`, role: 'assistant', status: 'completed', content });
  }
  for (const { id, name, namespace, input } of calls) {
    const named = { id: `fc_${id}`, call_id: `call_${id}`, name, namespace, status: 'completed' };
    output.push(
      typeof input === 'string'
        ? { type: 'custom_tool_call', ...named, input }
        : { type: 'function_call', ...named, arguments: JSON.stringify(input) },
    );
  }
  return output;
}

function response(answer: Answer, body: unknown): object {
  const { inputTokens, outputTokens, cacheReadTokens } = answer.usage;
  // This API counts cached tokens within its input.
  const input = inputTokens + cacheReadTokens;
  return {
    id: `resp_${answer.id}`,
    object: 'response',
    status: 'completed',
    model: answer.model,
    output: items(answer, body),
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cacheReadTokens },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + outputTokens,
    },
  };
}

function toolsIn(list: unknown, namespace?: string): OfferedTool[] {
  return objectsIn(list).flatMap(({ type, name, tools }) =>
    type === 'namespace'
      ? toolsIn(tools, String(name))
      : { name: String(name ?? type), ...(namespace && { namespace }) },
  );
}

/** A subagent gets its task in a message from its parent, whose text only the service is meant to read. */
function withTaskAsPrompt(item: Record<string, unknown>): Record<string, unknown> {
  if (item.type !== 'agent_message' || !textOf(item.content).includes('NEW_TASK')) return item;
  const content = objectsIn(item.content).map(({ text, encrypted_content }) => ({
    text: encrypted_content ?? text,
  }));
  return { role: 'user', content };
}

export const openaiResponses: Wire = {
  promptFields: ['tools', 'instructions', 'input'],
  accepts: (path) => path.endsWith('/responses'),
  read(body) {
    const request = requestSchema.parse(body);
    const input: Record<string, unknown>[] =
      typeof request.input === 'string'
        ? [{ role: 'user', content: request.input }]
        : objectsIn(request.input);
    return {
      model: request.model,
      effort: request.reasoning?.effort ?? undefined,
      stream: request.stream === true,
      system: systemText(request.instructions, input),
      // Items of the input offer tools too: `additional_tools`, and the result of a search for tools.
      tools: [request, ...input].flatMap((holder) => toolsIn(holder.tools)),
      ...progressOf(input.map(withTaskAsPrompt), ({ type, call_id, output }) =>
        String(type).endsWith('_call_output') ? [{ callId: String(call_id), text: textOf(output) }] : [],
      ),
      images: findNodes(input, ({ type }) => type === 'input_image').length,
      cacheMarkers: cacheMarkersIn(body),
      cacheKey: request.prompt_cache_key ?? undefined,
    };
  },
  frames(answer, body) {
    const itemFrames = (item: Item, output_index: number): Frame[] => {
      const isText = item.type === 'message';
      const at = { item_id: item.id, output_index, content_index: 0 };
      return [
        frame('response.output_item.added', { output_index, item: isText ? { ...item, content: [] } : item }),
        ...(isText ? answer.deltas : []).map((delta) =>
          frame('response.output_text.delta', { ...at, delta }, true),
        ),
        frame('response.output_item.done', { output_index, item }),
      ];
    };
    return [
      frame('response.created', { response: { id: `resp_${answer.id}`, status: 'in_progress' } }),
      ...items(answer, body).flatMap(itemFrames),
      frame('response.completed', { response: response(answer, body) }),
    ];
  },
  whole: response,
  error(status, message) {
    const code = ERROR_CODES[status] ?? 'server_error';
    return { error: { type: code, code, message } };
  },
};
