import * as z from 'zod';
import type { AcpDialect, AcpReading, Host, ToolKind, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { classify, fields } from '../../sdk/kit/index.js';
import { lostInTurn } from './notices.js';
import { SHELL, TOOLS } from './tools.js';

const { listOf, objectOf } = fields;

const responseSchema = objectOf({
  _meta: objectOf({ quota: objectOf({ model_usage: listOf(z.object({ model: z.string() })) }) }),
});

/** 0.72.0 announces its retries as thoughts of the model. */
function readThought(thought: string): AcpReading | undefined {
  if (thought.startsWith('_[Stream interrupted.')) return { discardText: true };
  const message = /^\[Retry \d+\/\d+\] (.*)\. Retrying in \d+s\.\.\.$/s.exec(thought)?.[1];
  if (message === undefined) return undefined;
  const status = /"code": ?([45]\d\d)\b/.exec(message)?.[1];
  const code = classify(message, status ? Number(status) : undefined);
  return { retrying: { code: code === 'vendor' ? 'upstream' : code, message } };
}

export function dialect(_: TurnRequest, host: Host): AcpDialect {
  const untold = lostInTurn(host).map((notice): VendorEvent => ({ type: 'notice', ...notice }));
  // Gemini announces the calls of one reply one at a time, and a call to a tool that it lacks not at all.
  // So rounds go by its usage updates, of which each reply has one.
  let uncounted = false;
  const count = (next: boolean): AcpReading => {
    const events: VendorEvent[] = uncounted ? [{ type: 'round' }] : [];
    uncounted = next;
    return { events };
  };

  const read: NonNullable<AcpDialect['message']> = (message, update) => {
    if ('result' in message) {
      uncounted = false;
      const model = responseSchema.parse(message.result)?._meta?.quota?.model_usage.at(-1)?.model;
      return model ? { events: [{ type: 'session', model }] } : undefined;
    }
    switch (update?.sessionUpdate) {
      case 'usage_update':
        return count(true);
      case 'tool_call_update':
        return count(false);
      case 'agent_thought_chunk':
        return readThought(update.content.text);
      case 'agent_message_chunk':
        return { skip: /^\[MODE_UPDATE\] \w+$/.test(update.content.text) };
      default:
        return undefined;
    }
  };

  return {
    countsRounds: true,
    message(message, update) {
      const reading = read(message, update);
      return untold.length > 0
        ? { ...reading, events: [...untold.splice(0), ...(reading?.events ?? [])] }
        : reading;
    },
    permission: ({ name, title }) => (name === SHELL ? { command: title } : undefined),
    tool({ toolCallId, status, output }) {
      const name = /^(.+?)__/.exec(toolCallId)?.[1];
      const denied = status === 'failed' && output?.endsWith(' denied by policy.');
      return { name, kind: kindOf(name ?? ''), status: denied ? 'denied' : undefined };
    },
  };
}

function kindOf(name: string): ToolKind | undefined {
  if (TOOLS.web.includes(name)) return 'web';
  if (name.startsWith('mcp_')) return 'mcp';
  return name === 'invoke_agent' ? 'agent' : undefined;
}
