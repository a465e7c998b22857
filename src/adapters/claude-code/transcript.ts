import type { TurnRequest, VendorEvent } from '../../sdk/index.js';
import type { Of, Tokens } from './messages.js';
import { answersTo, isSameModel } from './models.js';
import { contextTokens } from './spend.js';

export interface Transcript {
  assistant(message: Of<'assistant'>): VendorEvent[];
  stream(message: Of<'stream_event'>): VendorEvent[];
  system(message: Of<'system'>): VendorEvent[];
  context(result: Of<'result'>): VendorEvent[];
}

const usedInstead = (model: string, asked: string): VendorEvent => ({
  type: 'warning',
  message: `Claude Code used ${model}, not ${asked}.`,
});

/** Reports what the main conversation says and how large it is. A subagent's messages are left out. */
export function followTranscript(request: TurnRequest): Transcript {
  let sessionModel: string | undefined;
  let latest: Tokens;
  let usedTokens: number | undefined;
  const measure = (tokens: Tokens): void => {
    latest = tokens;
    usedTokens = contextTokens(tokens) ?? usedTokens;
  };

  return {
    assistant({ message, parent_tool_use_id }) {
      if (parent_tool_use_id || message.model === '<synthetic>') return [];
      measure(message.usage);
      const texts = message.content.flatMap(({ type, text }) => (type === 'text' && text ? text : []));
      const events = texts.map((text): VendorEvent => ({ type: 'message', text }));
      const { model } = message;
      if (model && sessionModel && !isSameModel(model, sessionModel)) {
        events.push({ type: 'session', model }, usedInstead(model, request.model ?? sessionModel));
        sessionModel = model;
      }
      return events;
    },
    stream({ event: { delta, usage }, parent_tool_use_id }) {
      if (parent_tool_use_id) return [];
      // The assistant message still has the reply's opening count of output tokens.
      if (usage && latest) measure({ ...latest, output_tokens: usage.output_tokens });
      return delta?.type === 'text_delta' && delta.text ? [{ type: 'text_delta', text: delta.text }] : [];
    },
    system(message) {
      switch (message.subtype) {
        case 'init': {
          const { session_id: sessionId, model, apiKeySource } = message;
          sessionModel = model;
          // A model that `availableModels` leaves out is replaced in silence (2.1.358).
          const replaced =
            model && request.model && !answersTo(model, request.model) && usedInstead(model, request.model);
          // "none" covers the stored login and token variables alike, so it names no source.
          return [
            {
              type: 'session',
              sessionId,
              model,
              credentialSource: apiKeySource === 'none' ? undefined : apiKeySource,
            },
            ...(replaced ? [replaced] : []),
          ];
        }
        case 'status':
          return message.status === 'compacting' ? [{ type: 'compaction', phase: 'started' }] : [];
        case 'compact_boundary':
          usedTokens = message.compact_metadata?.post_tokens;
          return [{ type: 'compaction', phase: 'completed' }];
        case 'api_retry':
          return [
            { type: 'retry', message: [message.error_status, message.error].filter(Boolean).join(' ') },
          ];
        default:
          return [];
      }
    },
    context({ modelUsage = {} }) {
      const windowTokens = (modelUsage[sessionModel ?? ''] ?? Object.values(modelUsage).at(-1))
        ?.contextWindow;
      return usedTokens !== undefined && windowTokens ? [{ type: 'context', usedTokens, windowTokens }] : [];
    },
  };
}
