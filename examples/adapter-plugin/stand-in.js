#!/usr/bin/env node
// A toy agent CLI: the one that this adapter drives until you fit it to a real one. Then delete this file.
// It runs whatever its model asks for and its project does not deny, with no approval and no sandbox, so give it only
// a scripted model.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const { values } = parseArgs({
  options: { version: { type: 'boolean' }, json: { type: 'boolean' }, model: { type: 'string' } },
});
const { version, model = 'small' } = values;
const { AGENT_BASE_URL, AGENT_API_KEY = '', AGENT_SHELL = 'sh' } = process.env;
const print = (event) => console.log(JSON.stringify(event));

const SETTINGS = '.agent/settings.json';
const { deny = [] } = (existsSync(SETTINGS) && JSON.parse(readFileSync(SETTINGS, 'utf8')).permissions) || {};

function runTool({ name, input }) {
  if (name !== 'shell') {
    writeFileSync(input.path, input.content);
    return { status: 0, stdout: 'Written.' };
  }
  const rule = deny.find((start) => `${input.command} `.startsWith(`${start} `));
  if (rule) return { status: 1, stdout: `Denied by the rule ${rule}.` };
  return spawnSync(AGENT_SHELL, ['-c', input.command], { encoding: 'utf8' });
}

async function useTool(call) {
  const { status, stdout } = runTool(call);
  const ok = status === 0;
  print({ type: 'tool', id: call.id, name: call.name, ok });
  return { type: 'tool_result', tool_use_id: call.id, content: stdout, is_error: !ok };
}

async function turn(prompt) {
  if (!AGENT_BASE_URL) return { type: 'error', text: 'AGENT_BASE_URL is not set.' };
  const messages = [{ role: 'user', content: prompt }];
  const tokens = { input: 0, output: 0, cached: 0 };
  for (;;) {
    const response = await fetch(`${AGENT_BASE_URL}/v1/messages`, {
      method: 'POST',
      headers: { 'x-api-key': AGENT_API_KEY },
      body: JSON.stringify({ model, messages }),
    });
    if (!response.ok) return { type: 'error', status: response.status, text: await response.text() };
    const { content, usage } = await response.json();
    tokens.input += usage.input_tokens;
    tokens.output += usage.output_tokens;
    tokens.cached += usage.cache_read_input_tokens;
    const calls = content.filter(({ type }) => type === 'tool_use');
    if (calls.length === 0) return { type: 'answer', text: content[0]?.text ?? '', tokens };
    const results = await Promise.all(calls.map(useTool));
    messages.push({ role: 'assistant', content }, { role: 'user', content: results });
  }
}

if (version) {
  console.log('stand-in 1.0.0');
} else {
  print({ type: 'start', session: randomUUID(), model });
  print(await turn(await text(process.stdin)));
}
