import { findNodes, nulls, objectsIn } from './request.js';
import type { Answer, Frame } from './wire.js';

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

export function response(answer: Answer, body: unknown): object {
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

export function frames(answer: Answer, body: unknown): Frame[] {
  const whole = response(answer, body);
  const opening = { ...whole, status: 'in_progress', output: [], usage: null };
  return [
    frame('response.created', { response: opening }),
    frame('response.in_progress', { response: opening }),
    ...items(answer, body).flatMap((item, index) => itemFrames(item, index, answer.deltas)),
    frame('response.completed', { response: whole }),
  ].map((each, sequence_number) => ({ ...each, data: { ...Object(each.data), sequence_number } }));
}
