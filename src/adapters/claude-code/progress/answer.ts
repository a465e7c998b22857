import type { Outcome, VendorEvent } from '../../../sdk/index.js';
import type { Message } from '../messages.js';

export interface Answers {
  read(message: Message): void;
  /** The outcome with the whole answer. A `result` holds the last block of text only, and sometimes not even that. */
  complete(outcome: Outcome): { outcome: Outcome; events: VendorEvent[] };
}

export function collectAnswer(): Answers {
  let text = '';
  let replyId: string | undefined;
  /** The reply before stopped at the output limit, so the next one goes on from it. */
  let cutOff = false;
  let toolsFollowed = false;

  return {
    read(message) {
      if (message.type !== 'assistant' && message.type !== 'stream_event') return;
      if (message.parent_tool_use_id) return;
      if (message.type === 'stream_event') {
        if (message.event.delta?.stop_reason) cutOff = message.event.delta.stop_reason === 'max_tokens';
        return;
      }
      const { id, model, content, stop_reason } = message.message;
      if (model === '<synthetic>') return;
      for (const block of content) {
        if (block.type === 'tool_use') toolsFollowed = true;
        if (block.type !== 'text' || !block.text?.trim()) continue;
        const goesOn = !toolsFollowed && (cutOff || (id !== undefined && id === replyId));
        text = goesOn ? text + block.text : block.text;
        [replyId, toolsFollowed] = [id, false];
      }
      if (stop_reason) cutOff = stop_reason === 'max_tokens';
    },
    complete(outcome) {
      const given = outcome.text?.trim();
      if (given === undefined || outcome.output !== undefined || !text || !text.trimEnd().endsWith(given))
        return { outcome, events: [] };
      const message = 'The model gave no final answer. The text is what it said before its last tool call.';
      return {
        outcome: { ...outcome, text },
        events: !given && toolsFollowed ? [{ type: 'warning', message }] : [],
      };
    },
  };
}
