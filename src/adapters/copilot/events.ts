import * as z from 'zod';
import type { AcpReading, Usage, VendorEvent } from '../../sdk/index.js';
import { classify, fields } from '../../sdk/kit/index.js';

const { count, flag, objectOf, text } = fields;

export const EVENT_METHOD = 'github.com/copilot/sessionEvent';

export const EVENT_TYPES = [
  'assistant.message',
  'assistant.usage',
  'model.call_failure',
  'session.compaction_start',
  'session.compaction_complete',
  'session.error',
  'session.info',
  'session.warning',
  'tool.execution_start',
];

const tokens = { inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count };

export const eventSchema = objectOf({
  type: z.string(),
  agentId: text,
  data: z.object({
    ...{ content: text, message: text, errorMessage: text, error: text, statusCode: count, success: flag },
    ...{ toolCallId: text, toolName: text, model: text, maxPromptTokens: count, interactionType: text },
    ...tokens,
    compactionTokensUsed: objectOf(tokens),
  }),
});

type Event = NonNullable<z.output<typeof eventSchema>>;

export function readEvent({ type, data }: Event): AcpReading | undefined {
  const { statusCode, message = data.errorMessage ?? 'No reason was given.' } = data;
  const code = classify(message, statusCode);
  switch (type) {
    case 'assistant.message':
      // Exact, where the chunks may be mixed with a subagent's.
      return data.content
        ? { discardText: true, events: [{ type: 'message', text: data.content }] }
        : undefined;
    case 'assistant.usage':
      return data.interactionType === 'conversation-agent' ? { events: afterReply(data) } : undefined;
    case 'model.call_failure':
      // It gives the other statuses up by itself, within seconds.
      if (statusCode && statusCode !== 429 && statusCode < 500) return undefined;
      return { retrying: { code: code === 'vendor' ? 'upstream' : code, message } };
    case 'session.error':
      return { failure: { code, message } };
    case 'session.warning':
      return { events: [{ type: 'warning', message }] };
    case 'session.compaction_start':
      return { events: [{ type: 'compaction', phase: 'started' }] };
    case 'session.compaction_complete': {
      const event: VendorEvent = data.success
        ? { type: 'compaction', phase: 'completed' }
        : { type: 'warning', message: `The compaction failed: ${data.error ?? message}` };
      return { events: [event], extraUsage: usageOf(data.compactionTokensUsed) };
    }
    default:
      return undefined;
  }
}

function afterReply({ model, inputTokens, outputTokens = 0, maxPromptTokens }: Event['data']): VendorEvent[] {
  const events: VendorEvent[] = [{ type: 'session', model }];
  if (inputTokens && maxPromptTokens)
    events.push({ type: 'context', usedTokens: inputTokens + outputTokens, windowTokens: maxPromptTokens });
  return events;
}

function usageOf(counts: Event['data']['compactionTokensUsed']): Usage | undefined {
  if (counts?.inputTokens === undefined) return undefined;
  const { inputTokens, outputTokens = 0, cacheReadTokens, cacheWriteTokens } = counts;
  const fresh = Math.max(0, inputTokens - (cacheReadTokens ?? 0) - (cacheWriteTokens ?? 0));
  return { inputTokens: fresh, outputTokens, cacheReadTokens, cacheWriteTokens };
}
