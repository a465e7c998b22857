import { HOOK_ARGUMENT } from '../../src/catalog/registry/contribution.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';
import { conclude } from '../../src/turn/running/conclude.ts';
import { createExchange } from '../../src/turn/running/exchange.ts';
import { conforming } from './acp-schema.js';

export const GREETING = {
  protocolVersion: 1,
  agentCapabilities: { loadSession: true, promptCapabilities: { image: true } },
};

/** The helper as a plugin gets it, over an agent with these options. */
export const helped = (options = {}) =>
  HOOK_ARGUMENT.helpers.acp({ launch: () => ({ args: ['--acp'] }), ...options });

/** Plays the agent's side of a turn by hand, with no process. */
export function converse(adapter, changes = {}) {
  const request = { prompt: 'Go.', cwd: '/workspace', ...changes };
  const sent = JSON.parse(JSON.stringify(adapter.plan(request, STANDARD_HOST).input)).map(conforming);
  const events = [];
  const exchange = createExchange(adapter.normalize(request, STANDARD_HOST), {
    send: (message) => sent.push(conforming(JSON.parse(JSON.stringify(message)))),
    emit: (event) => events.push(event),
  });
  const calls = () => sent.filter((message) => 'method' in message && 'id' in message);
  const agent = {
    sent,
    control: exchange.control,
    outcome: exchange.outcome,
    methods: () => calls().map(({ method }) => method),
    lastParams: () => calls().at(-1).params,
    events: (type) => events.filter((event) => event.type === type),
    say(message) {
      exchange.line(JSON.stringify({ jsonrpc: '2.0', ...message }));
      return agent;
    },
    reply: (result) => agent.say({ id: calls().at(-1).id, result }),
    reject: (error) => agent.say({ id: calls().at(-1).id, error }),
    open: (session) => agent.reply(GREETING).reply({ sessionId: 's', ...session }),
    update: (sessionUpdate, fields, sessionId = 's') =>
      agent.say({ method: 'session/update', params: { sessionId, update: { sessionUpdate, ...fields } } }),
    text: (text, fields) =>
      agent.update('agent_message_chunk', { content: { type: 'text', text }, ...fields }),
    call: (toolCallId, fields) => agent.update('tool_call', { toolCallId, kind: 'execute', ...fields }),
    finish: (toolCallId, status = 'completed') => agent.update('tool_call_update', { toolCallId, status }),
    ask: (id, toolCall, kinds = ['allow_always', 'reject_always', 'allow_once', 'reject_once']) =>
      agent.say({
        id,
        method: 'session/request_permission',
        params: { sessionId: 's', toolCall, options: kinds.map((kind) => ({ kind, optionId: `#${kind}` })) },
      }),
    end: (fields) => agent.reply({ stopReason: 'end_turn', ...fields }),
    result: () =>
      conclude({ id: 'fake', binary: 'fake', loginHint: 'Log in' }, exchange, {
        exitCode: 0,
        stderr: '',
        durationMs: 0,
      }),
  };
  return agent;
}
