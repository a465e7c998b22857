import * as z from 'zod';
import { valueAt } from '../../../base/text/json-object.js';
import { frames, response } from './openai-responses-answer.js';
import {
  cacheMarkersIn,
  findNodes,
  type OfferedTool,
  objectsIn,
  progressOf,
  systemText,
  textOf,
} from './request.js';
import { openaiFault } from './schema-rules.js';
import type { SentSchema, Wire } from './wire.js';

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
  frames,
  whole: response,
  error,
};
