import type { Step, VendorEvent } from '../../index.js';
import { failed } from './failure.js';
import type { Update } from './messages.js';
import type { ToolCalls } from './tool-calls.js';

/** A message is held until it is whole, so it gets the limit of one vendor event. */
const MAX_MESSAGE_CHARACTERS = 32 * 1024 * 1024;

/** All that the agent does about one prompt. */
export interface Reply {
  update(update: Update): Step;
  /** Forgets the message that is under way. */
  discardText(): void;
  /** Closes the message that is under way. */
  flush(): VendorEvent[];
  /** The last thing that the model did, if anything. */
  last(): 'text' | 'tool' | undefined;
  calledTools(): boolean;
}

/** A `silent` reply's text is not the model's answer, and is not reported. */
export function readReply(calls: ToolCalls, silent: boolean): Reply {
  let text = '';
  let messageId: string | undefined;
  let last: 'text' | 'tool' | undefined;
  let calledTools = false;

  // The protocol has only chunks. A message ends at a tool call, at a new message id, or with the prompt.
  const flush = (): VendorEvent[] => {
    const whole = text;
    text = '';
    return whole.trim() === '' ? [] : [{ type: 'message', text: whole }];
  };

  return {
    update(update) {
      switch (update.sessionUpdate) {
        case 'agent_message_chunk': {
          const { leftOut } = update.content;
          const message = `The answer held content that is not text (${leftOut}), which is left out.`;
          if (leftOut) return { events: [{ type: 'warning', message }] };
          if (silent || update.content.text === '') return {};
          const before = update.messageId === messageId ? [] : flush();
          messageId = update.messageId;
          text += update.content.text;
          if (update.content.text.trim() !== '') last = 'text';
          if (text.length > MAX_MESSAGE_CHARACTERS)
            return failed('protocol', 'One message passed the limit of 32 MiB.');
          return { events: [...before, { type: 'text_delta', text: update.content.text }] };
        }
        case 'tool_call':
        case 'tool_call_update': {
          const begins = update.sessionUpdate === 'tool_call';
          const isNew = begins || !calls.isReported(update.toolCallId);
          const step = calls.update(update, begins);
          calledTools = true;
          if (!isNew) return step;
          last = 'tool';
          return { ...step, events: [...flush(), ...(step.events ?? [])] };
        }
        default:
          return {};
      }
    },
    discardText() {
      text = '';
    },
    flush,
    last: () => last,
    calledTools: () => calledTools,
  };
}
