#!/usr/bin/env node
// A toy agent that speaks the Agent Client Protocol, so that the adapter has something to drive. Delete it later.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

if (process.argv.includes('--version')) {
  console.log('1.0.0');
  process.exit();
}

const TOOLS = {
  shell: {
    kind: 'execute',
    run: ({ command }) => spawnSync(command, { shell: true, encoding: 'utf8' }).stdout,
  },
  write: { kind: 'edit', run: ({ path, content }) => writeFileSync(path, content) ?? 'Written.' },
};
const sessionId = `session-${process.pid}`;
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (change) => send({ method: 'session/update', params: { sessionId, update: change } });
const waiting = new Map();

async function askModel(messages) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${process.env.OPENAI_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'small', messages }),
  });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return (await response.json()).choices[0].message;
}

async function useTool({ id, function: { name, arguments: text } }) {
  const toolCall = { toolCallId: id, name, title: name, kind: TOOLS[name].kind, rawInput: JSON.parse(text) };
  const options = ['allow_once', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
  update({ sessionUpdate: 'tool_call', ...toolCall });
  send({ id, method: 'session/request_permission', params: { sessionId, toolCall, options } });
  const { outcome } = await new Promise((resolve) => waiting.set(id, resolve));
  const isAllowed = outcome.optionId === 'allow_once';
  const content = isAllowed ? TOOLS[name].run(toolCall.rawInput) : 'Refused.';
  update({ sessionUpdate: 'tool_call_update', toolCallId: id, status: isAllowed ? 'completed' : 'failed' });
  return { role: 'tool', tool_call_id: id, content };
}

async function answer({ prompt }) {
  const messages = [{ role: 'user', content: prompt[0].text }];
  for (;;) {
    const reply = await askModel(messages);
    messages.push(reply);
    if (reply.content)
      update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: reply.content } });
    if (!reply.tool_calls?.length) return { stopReason: 'end_turn' };
    for (const call of reply.tool_calls) messages.push(await useTool(call));
  }
}

const METHODS = {
  initialize: async () => ({ protocolVersion: 1 }),
  'session/new': async () => ({ sessionId }),
  'session/prompt': answer,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) waiting.get(id)(result);
  METHODS[method]?.(params).then(
    (value) => send({ id, result: value }),
    ({ message }) => send({ id, error: { code: -32603, message } }),
  );
}
