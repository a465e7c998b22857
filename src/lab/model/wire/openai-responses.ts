import * as z from 'zod';
import { valueAt } from '../../../base/text/json-object.js';
import {
  cacheMarkersIn,
  findNodes,
  nulls,
  type OfferedTool,
  objectsIn,
  progressOf,
  systemText,
  textOf,
} from './request.js';
import { openaiFault } from './schema-rules.js';
import type { Answer, Frame, SentSchema, Wire } from './wire.js';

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
  401: 'invalid_api_key',
  404: 'model_not_found',
  429: 'rate_limit_exceeded',
};

function error(status: number, message: string, code = ERROR_CODES[status], param?: string): object {
  const type = status === 429 ? 'rate_limit_error' : status < 500 ? 'invalid_request_error' : 'server_error';
  return { error: { message, type, param: param ?? null, code: code ?? null } };
}

/** Of a function or a format, which both APIs define alike. */
export function sentSchema(definition: unknown, at: string): SentSchema {
  const { name, parameters, schema = parameters, strict } = Object(definition);
  return { tool: at.startsWith('tools'), name: String(name), at, schema, strict: strict === true };
}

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
    const content = [{ type: 'output_text', text, annotations: [], logprobs: [] }];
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
    created_at: 0,
    ...nulls(
      'error',
      'incomplete_details',
      'instructions',
      'metadata',
      'temperature',
      'top_p',
      'access_programs',
    ),
    parallel_tool_calls: true,
    tool_choice: 'auto',
    tools: [],
    status: 'completed',
    model: answer.model,
    output: items(answer, body),
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cacheReadTokens, cache_write_tokens: 0 },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + outputTokens,
    },
  };
}

/** An item opens empty, and is filled by deltas. */
function itemFrames(item: Item, output_index: number, deltas: string[]): Frame[] {
  const about = (type: string, fields: object, isText = false): Frame =>
    frame(`response.${type}`, { item_id: item.id, output_index, ...fields }, isText);
  const around = (empty: object, filling: Frame[]): Frame[] => [
    frame('response.output_item.added', { output_index, item: { ...item, ...empty } }),
    ...filling,
    frame('response.output_item.done', { output_index, item }),
  ];
  if (item.type === 'compaction') return around({}, []);
  if (item.type !== 'message') {
    const field = item.type === 'function_call' ? 'arguments' : 'input';
    return around({ status: 'in_progress', [field]: '' }, [
      about(`${item.type}_${field}.delta`, { delta: item[field] }),
      about(`${item.type}_${field}.done`, { [field]: item[field] }),
    ]);
  }
  const [part] = objectsIn(item.content);
  const at = { content_index: 0 };
  return around({ status: 'in_progress', content: [] }, [
    about('content_part.added', { ...at, part: { ...part, text: '' } }),
    ...deltas.map((delta) => about('output_text.delta', { ...at, delta, logprobs: [] }, true)),
    about('output_text.done', { ...at, text: part?.text, logprobs: [] }),
    about('content_part.done', { ...at, part }),
  ]);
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

/** A subagent's answer is a message of its own. It belongs to the result before it, of the call that started or awaited it. */
function withAnswersInResults(input: Record<string, unknown>[]): Record<string, unknown>[] {
  const items: Record<string, unknown>[] = [];
  for (const item of input) {
    const at = item.type === 'agent_message' ? items.findLastIndex(({ output }) => output !== undefined) : -1;
    if (at < 0) items.push(item);
    else items[at] = { ...items[at], output: `${textOf(items[at]?.output)}\n${textOf(item.content)}` };
  }
  return items;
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
      ...progressOf(withAnswersInResults(input.map(withTaskAsPrompt)), ({ type, call_id, output }) =>
        String(type).endsWith('_call_output') ? [{ callId: String(call_id), text: textOf(output) }] : [],
      ),
      images: findNodes(input, ({ type }) => type === 'input_image').length,
      cacheMarkers: cacheMarkersIn(body),
      cacheKey: request.prompt_cache_key ?? undefined,
    };
  },
  schemas: (body) => [
    ...objectsIn(valueAt(body, ['tools'])).map((tool, index) =>
      sentSchema(tool, `tools[${index}].parameters`),
    ),
    sentSchema(valueAt(body, ['text', 'format']), 'text.format.schema'),
  ],
  rejects(sent) {
    const message = openaiFault(sent);
    const code = sent.tool ? 'invalid_function_parameters' : 'invalid_json_schema';
    return message === undefined ? undefined : { message, body: error(400, message, code, sent.at) };
  },
  frames(answer, body) {
    const whole = response(answer, body);
    const opening = { ...whole, status: 'in_progress', output: [], usage: null };
    return [
      frame('response.created', { response: opening }),
      frame('response.in_progress', { response: opening }),
      ...items(answer, body).flatMap((item, index) => itemFrames(item, index, answer.deltas)),
      frame('response.completed', { response: whole }),
    ].map((each, sequence_number) => ({ ...each, data: { ...Object(each.data), sequence_number } }));
  },
  whole: response,
  error,
};
