import type { Failure, Host, Normalizer, Step, TurnRequest } from '../../sdk/index.js';
import { trackCalls } from './calls.js';
import { readDialog } from './dialogs.js';
import { type PiRecord, type PiState, recordSchema, STATE_REQUEST } from './messages.js';
import { limitOf, promptOf, sessionEvents } from './opening.js';
import { failureOf, readReplies } from './replies.js';

const failed = (error: Failure): Step => ({ outcome: { error } });

export function normalize(request: TurnRequest, host: Host): Normalizer {
  let state: PiState | undefined;
  let calls = trackCalls(request, host);
  let replies = readReplies(undefined);
  let mustClone = Boolean(request.continue && request.fork);
  /** Messages that came before pi began to work. */
  const steers: string[] = [];
  /** Prompts and compactions that pi has not yet responded to. */
  let awaited = 0;
  let [running, wantsCompaction, interrupted] = [false, false, false];

  const command = (...messages: object[]): Step => {
    awaited += messages.length;
    return { send: messages };
  };
  const steer = (): Step => command(...steers.splice(0).map((text) => promptOf(text)));

  const begin = (now: PiState, prompt: object): Step => {
    state = now;
    calls = trackCalls(request, host);
    replies = readReplies(now.model?.contextWindow);
    return { ...command(prompt), events: sessionEvents(request, now) };
  };

  const open = (now: PiState): Step => {
    const limit = limitOf(request, now);
    if (limit) return failed({ code: 'vendor', message: limit });
    if (!mustClone) return interrupted ? {} : begin(now, promptOf(request.prompt, request));
    mustClone = false;
    return { send: [{ type: 'clone' }] };
  };

  /** The turn is over when pi is idle, and nothing that was sent to it can wake it again. */
  const proceed = (): Step => {
    if (running || awaited > 0) return {};
    const error = replies.failure();
    if (error || interrupted) return { outcome: { error } };
    if (steers.length > 0) return steer();
    if (!wantsCompaction) return { outcome: { output: calls.output() } };
    wantsCompaction = false;
    return command({ type: 'compact' });
  };

  const responded = ({ command: name, success, error, data }: PiRecord): Step => {
    if (name === 'abort' || name === 'clear_queue') return {};
    if (!success) return failed(failureOf(error));
    if (name === 'get_state') return data && !state ? open(data) : {};
    if (name === 'clone') {
      if (data?.cancelled) return failed({ code: 'vendor', message: 'An extension cancelled the fork.' });
      return { send: [STATE_REQUEST] };
    }
    if (awaited === 0) return {};
    awaited--;
    running ||= data?.disposition === 'started';
    return proceed();
  };

  return {
    receive(message) {
      const record = recordSchema.parse(message);
      switch (record.type) {
        case 'response':
          return responded(record);
        case 'agent_start':
          running = true;
          return steer();
        case 'agent_settled':
          if (!running) return {};
          running = false;
          return record.aborted
            ? failed({ code: 'interrupted', message: 'pi stopped the turn.' })
            : proceed();
        case 'extension_ui_request':
          return readDialog(message, calls);
        case 'extension_error': {
          const text = `The extension ${record.extensionPath} failed: ${record.error}`;
          return { events: [{ type: 'notice', code: 'hook_failed', message: text }] };
        }
        default:
          return { events: [...replies.read(record), ...calls.read(record)] };
      }
    },
    control(control) {
      switch (control.type) {
        case 'approval':
          return calls.answer(control.id, control.allowed, control.deniedBy);
        case 'prompt':
          return state && begin(state, promptOf(control.text, { commands: request.commands }));
        case 'steer':
          steers.push(control.text);
          return running ? steer() : undefined;
        case 'compact':
          wantsCompaction = true;
          return undefined;
        case 'interrupt':
          interrupted = true;
          // pi would go on with a queued message after the abort.
          return running ? { send: [{ type: 'clear_queue' }, { type: 'abort' }] } : undefined;
        default:
          return undefined;
      }
    },
    finish({ stderr, noise }) {
      const folder = /Session found in different project: (.+)/.exec(stderr + noise)?.[1];
      if (!folder) return undefined;
      const message = `That conversation belongs to ${folder}. Resume it there, or add --fork.`;
      return { error: { code: 'vendor', message } };
    },
  };
}
