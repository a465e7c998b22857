const HELD_RESULT = { content: [{ type: 'text', text: 'harn test kept this call from the server.' }] };

/** The requests whose answers say what a server offers. */
export const ASKING = ['initialize', 'tools/list'];

/** What a relay answers to each request, where it stands in for a server with these tools. */
export const answersWith = (tools: readonly object[]): Record<string, object> => ({
  initialize: {
    protocolVersion: '2025-03-26',
    capabilities: { tools: {} },
    serverInfo: { name: 'harn', version: '1.0.0' },
  },
  'tools/list': { tools },
  'tools/call': HELD_RESULT,
});

export const UNKNOWN_METHOD = { code: -32601, message: 'Method not found' };

/**
 * The relay for a stdio server: `node relay.cjs COMMAND ARGS…`. The CLI starts it, so it is text and needs only Node.
 * With no command, it gives the answers in `own.json`. The tools in `hooks.json` are called by hooks, and not held.
 */
export const RELAY_PROGRAM: string = `
const { spawn } = require('node:child_process');
const { appendFileSync, existsSync } = require('node:fs');
const { createInterface } = require('node:readline');
const note = (name, text = '') => appendFileSync(__dirname + '/' + name, text);
const parse = (line) => { try { return JSON.parse(line) ?? {}; } catch { return {}; } };
const asked = new Map();
const answer = (line) => {
  const message = parse(line);
  if (!message.method && asked.has(message.id)) note('answers', JSON.stringify({ ...message, to: asked.get(message.id) }) + '\\n');
  console.log(line);
};
note('started');
// The CLI's proxy is the scripted server, which forwards nothing.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name)));
const server = process.argv[2] ? spawn(process.argv[2], process.argv.slice(3), { env }) : undefined;
const own = server ? { 'tools/call': ${JSON.stringify(HELD_RESULT)} } : require('./own.json');
if (server) {
  let said = '';
  const end = (how) => { note('ended', how + ' ' + said); process.exit(1); };
  server.on('error', (error) => end(error.message)).on('close', (code) => end('It exited with ' + code + '.'));
  server.stdin.on('error', () => {});
  server.stderr.on('data', (text) => { said = (said + text).split('\\n').slice(-30).join('\\n'); process.stderr.write(text); });
  createInterface({ input: server.stdout }).on('line', answer);
}
createInterface({ input: process.stdin }).on('close', () => server?.stdin.end()).on('line', (line) => {
  const { id, method, params } = parse(line);
  if (server && method === 'tools/call' && require('./hooks.json').includes(params?.name)) return server.stdin.write(line + '\\n');
  if (${JSON.stringify(ASKING)}.includes(method)) asked.set(id, method);
  if (method === 'tools/call') note('called');
  const result = own[method];
  if (server && (!result || existsSync(__dirname + '/pass'))) server.stdin.write(line + '\\n');
  else if (id !== undefined) answer(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: ${JSON.stringify(UNKNOWN_METHOD)} }) }));
});
`;
