import * as z from 'zod';
import type { AcpDialect, AcpReading } from '../../sdk/index.js';
import { classify, fields } from '../../sdk/kit/index.js';
import { EVENT_METHOD, EVENT_TYPES, eventSchema, readEvent } from './events.js';

const { count, listOf, objectOf, text } = fields;

/** Asks for the session's own events, which say what the protocol's updates leave out. */
export const SUBSCRIPTION = { 'github.com/copilot': { events: EVENT_TYPES } };

const outputSchema = objectOf({ code: text, contents: listOf(z.object({ exitCode: count })) });

const targetSchema = objectOf({ fileName: text, path: text });

const PREFIXES = new Map([
  ['session.info', 'Info'],
  ['session.warning', 'Warning'],
  ['session.error', 'Error'],
]);

export function dialect(): AcpDialect {
  const names = new Map<string | undefined, string | undefined>();
  // 1.0.102 sends each notice, errors too, as an event and then again as if the model had said it.
  const notices = new Set<string>();
  // Events can be dropped. Text like an error that no event explains is one, unless the model is seen to say it.
  let suspect: string | undefined;

  const readChunk = (chunk: string): AcpReading => {
    if (notices.delete(chunk)) return { skip: true };
    if (chunk.startsWith('Error: ')) suspect = chunk.slice('Error: '.length);
    return {};
  };

  return {
    message(message, update) {
      // Its own estimate, made before the request.
      if (update?.sessionUpdate === 'usage_update') return { skip: true };
      if (update?.sessionUpdate === 'agent_message_chunk') return readChunk(update.content.text);
      if ('result' in message && suspect) return { failure: { code: classify(suspect), message: suspect } };

      const event = message.method === EVENT_METHOD ? eventSchema.parse(message.params) : undefined;
      if (!event) return undefined;
      const { type, data } = event;
      if (PREFIXES.has(type)) notices.add(`${PREFIXES.get(type)}: ${data.message}`);
      if (type === 'assistant.message') suspect = undefined;
      if (type === 'tool.execution_start') names.set(data.toolCallId, data.toolName);
      // A subagent's failures and context are not the turn's. Nor is its text, whose chunks bear no mark.
      return event.agentId ? { discardText: type === 'assistant.message' } : readEvent(event);
    },
    permission({ rawInput }) {
      const { fileName, path = fileName } = targetSchema.parse(rawInput) ?? {};
      return path ? { paths: [path] } : undefined;
    },
    tool({ toolCallId, name: known, status, rawOutput }) {
      const name = known ?? names.get(toolCallId);
      names.delete(toolCallId);
      const { code, contents = [] } = outputSchema.parse(rawOutput) ?? {};
      const exitedBadly = status === 'completed' && contents.some(({ exitCode }) => exitCode);
      // These manage its own shells, agents and notes, so no policy is about them, whatever kind it gives them.
      const isInternal = /^(list|read|stop)_(bash|powershell)$|^(list|read|write)_agents?$|^sql$/.test(
        name ?? '',
      );
      return {
        name,
        kind: name === 'task' ? 'agent' : isInternal ? 'other' : undefined,
        status: code === 'denied' ? 'denied' : exitedBadly ? 'failed' : undefined,
      };
    },
  };
}
