// Stand-ins for the three vendors, for faults that the real CLIs will not produce on demand. A fake's `body` runs
// once the prompt has come, with: `prompt`, `args`, `out(object)`, `begin()`, `say(text)`, `end(fields)`,
// `sleep(ms)`, `hang()` and `cue(file)`, which waits for that file. `say` and `end` speak the vendor's own dialect,
// so one body serves all three.
import { claudeCode, codex, cursor } from '../../src/public/adapters.ts';
import { runTurn } from '../../src/public/index.ts';
import { createWorld } from './world.js';

const COMMON = `
  const fs = require('node:fs');
  const { spawn } = require('node:child_process');
  const args = process.argv.slice(2);
  if (args[0] === '--version') { console.log('9.9.9'); process.exit(0); }
  let write = (text) => new Promise((done) => process.stdout.write(text, done));
  const out = (message) => write(JSON.stringify(message) + '\\n');
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const cue = async (file) => { while (!fs.existsSync(file)) await sleep(10); };
  const hang = () => new Promise(() => setInterval(() => {}, 1000));
  const lines = () => require('node:readline').createInterface({ input: process.stdin });
  let said = '';
`;

const DIALECTS = {
  'claude-code': `
    const begin = () => out({ type: 'system', subtype: 'init', session_id: 'session-1', model: 'm' });
    const say = (text) => out({ type: 'assistant', message: { model: 'm', content: [{ type: 'text', text: (said = text) }] } });
    const end = (fields) => out({ type: 'result', subtype: 'success', is_error: false, num_turns: 1, result: said, ...fields });
    const reader = lines().on('line', function first(line) {
      const { message, request, request_id } = JSON.parse(line);
      const response = { sources: [{ source: 'flagSettings', settings: { sandbox: { enabled: true } } }] };
      if (request?.subtype === 'mcp_status') out({ type: 'control_response', response: { request_id, response } });
      if (!message) return;
      reader.off('line', first);
      body(message.content.at(-1).text).then(() => process.stdin.destroy());
    });`,
  codex: `
    const notify = (method, params) => out({ method, params: { threadId: 'session-1', ...params } });
    const begin = () => notify('turn/started', { turn: { id: 't' } });
    const say = (text) => notify('item/completed', { item: { type: 'agentMessage', id: 'm', text } });
    const end = (fields) => notify('turn/completed', { turn: { id: 't', status: 'completed', ...fields } });
    lines().on('line', async (line) => {
      const { id, method, params } = JSON.parse(line);
      if (id === undefined) return;
      await out({ id, result: method.startsWith('thread/') ? { thread: { id: 'session-1' } } : {} });
      if (method === 'turn/start') body(params.input[0].text).then(() => process.stdin.destroy());
    });`,
  cursor: `
    const begin = () => out({ type: 'system', subtype: 'init', session_id: 'session-1', model: 'Auto' });
    const say = (text) => out({ type: 'assistant', message: { content: [{ type: 'text', text: (said = text) }] } });
    const end = (fields) => out({ type: 'result', subtype: 'success', is_error: false, result: said, ...fields });
    require('node:stream/consumers').text(process.stdin).then(body);`,
};

export const VENDORS = [claudeCode, codex, cursor];

export function installFake(world, { profile }, body) {
  return world.program(
    profile.binary,
    `${COMMON}\nasync function body(prompt) { ${body} }\n${DIALECTS[profile.id]}`,
  );
}

/** A world with one fake vendor. `turn(options)` runs a library turn in it. */
export function fakeVendor(adapter, body) {
  const world = createWorld({ git: false });
  installFake(world, adapter, body);
  const options = (more) => ({ prompt: 'Go.', cwd: world.cwd, env: world.env, ...more });
  return { world, options, turn: (more) => runTurn(adapter, options(more)) };
}
