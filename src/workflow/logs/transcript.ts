import type { TurnEvent } from '../../sdk/index.js';
import type { TurnOptions } from '../../turn/options/types.js';
import { type Clipped, extend, KEPT } from './clip.js';
import { createLogFile, type LogFile } from './log-file.js';

export interface Transcript extends Omit<LogFile, 'add'> {
  onEvent(event: TurnEvent): void;
  onOutput(message: object | string): void;
}

const NOTHING: Clipped = { text: '', leftOut: 0 };

/** Writes down what one attempt was asked, said and did. */
export function startTranscript({ prompt, instructions, systemPrompt }: TurnOptions): Transcript {
  const { add, ...file } = createLogFile();
  add({ type: 'prompt', text: prompt, instructions, systemPrompt });
  // Pieces matter only if the whole message never comes.
  let pieces = NOTHING;
  let lastMessage = '';
  let plainText = 0;
  const noticed = new Set<string>();

  const onEvent = (event: TurnEvent): void => {
    switch (event.type) {
      case 'text_delta':
        pieces = extend(pieces, event.text);
        break;
      case 'message':
        // A message repeats its pieces. Where they were much more than that, they are something else.
        if (pieces.text.length + pieces.leftOut > event.text.length + KEPT)
          add({ type: 'message', ...pieces, partial: true });
        [pieces, lastMessage] = [NOTHING, event.text];
        add({ type: 'message', text: event.text });
        break;
      case 'tool': {
        const { type, id, name, kind, status, deniedBy, input, output, subagent } = event;
        add({ type, id, name, kind, status, deniedBy, input, output, subagent });
        break;
      }
      case 'approval_request':
        add({ type: event.type, id: event.id, name: event.name, detail: event.detail });
        break;
      case 'notice':
        if (noticed.size < 100) noticed.add(event.message);
        add(event);
        break;
      case 'warning':
        if (!noticed.has(event.message)) add(event);
        break;
      case 'approval':
      case 'retry':
      case 'compaction':
        add(event);
        break;
      case 'result': {
        const { text, output, durationMs, costUsd, usage, error } = event;
        if (pieces.text && pieces.text !== text) add({ type: 'message', ...pieces, partial: true });
        const answer = output === undefined ? text : JSON.stringify(output);
        if (answer && answer !== lastMessage) add({ type: 'message', text: answer });
        if (plainText > 2 * KEPT) {
          const message = `The CLI printed ${plainText} characters of plain text. This log holds only what its adapter took from them.`;
          add({ type: 'warning', message });
        }
        const fault = error && { code: error.code, message: error.message };
        add({ type: 'result', durationMs, costUsd, usage, error: fault });
      }
    }
  };
  const onOutput = (message: object | string): void => {
    if (typeof message === 'string') plainText += message.length;
  };
  return { ...file, onEvent, onOutput };
}
