import { createChooser } from '../../src/lab/mock/choose.ts';
import { scriptOfReplies } from '../../src/lab/mock/replies.ts';
import { claudeCode } from '../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';
import { serveModel } from './model.js';

const TOOLS = ['Bash', 'Read', 'Write', 'Agent'].map((name) => ({ name, input_schema: { type: 'object' } }));

/** A script on a server, with no CLI. Each `talk()` is a conversation that speaks Messages, as Claude Code would. */
export async function played(replies, { redirect = claudeCode.redirect, host = STANDARD_HOST } = {}) {
  const record = { requests: [], toolCalls: [], unmatched: [], problems: [] };
  const chooser = createChooser(replies, ['claude-code', 'codex']);
  const onRequest = (request) => record.requests.push(request);
  const { url } = await serveModel(
    scriptOfReplies({ adapter: 'claude-code', redirect, chooser, host, record, onRequest }),
  );
  function talk(more = {}) {
    const messages = [];
    let callId;
    /** Gives the answer's text, its call, or the status of its error. What fails is not kept, and can be sent again. */
    async function send(...content) {
      const body = { tools: TOOLS, ...more, messages: [...messages, { role: 'user', content }] };
      const response = await fetch(`${url}/v1/messages`, { method: 'POST', body: JSON.stringify(body) });
      const answer = await response.json();
      if (!response.ok) return response.status;
      messages.push(body.messages.at(-1), { role: 'assistant', content: answer.content });
      const last = answer.content.at(-1);
      callId = last.id;
      return last.text ?? `${last.name} ${Object.values(last.input)[0]}`;
    }
    const texts = (list) => list.map((text) => ({ type: 'text', text }));
    return {
      say: (...said) => send(...texts(said)),
      result: (content, isError = false, ...said) =>
        send({ type: 'tool_result', tool_use_id: callId, content, is_error: isError }, ...texts(said)),
    };
  }
  return { ...record, chooser, talk };
}
