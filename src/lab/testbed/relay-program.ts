export const HELD_RESULT = { content: [{ type: 'text', text: 'harn test kept this call from the server.' }] };

/** The relay for a stdio server: `node relay.cjs COMMAND ARGS…`. The CLI starts it, so it is text and needs only Node. */
export const RELAY_PROGRAM: string = `
const { spawn } = require('node:child_process');
const { appendFileSync, existsSync } = require('node:fs');
const { createInterface } = require('node:readline');
const note = (name, text = '') => appendFileSync(__dirname + '/' + name, text);
const parse = (line) => { try { return JSON.parse(line) ?? {}; } catch { return {}; } };
note('started');
// The CLI's proxy is the scripted server, which forwards nothing.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name)));
const server = spawn(process.argv[2], process.argv.slice(3), { env });
let said = '';
const end = (how) => { note('ended', how + ' ' + said); process.exit(1); };
server.on('error', (error) => end(error.message)).on('close', (code) => end('It exited with ' + code + '.'));
server.stdin.on('error', () => {});
server.stderr.on('data', (text) => { said = (said + text).split('\\n').slice(-30).join('\\n'); process.stderr.write(text); });
createInterface({ input: server.stdout }).on('line', (line) => {
  const tools = parse(line).result?.tools;
  if (Array.isArray(tools)) note('tools', tools.map((tool) => tool.name).join('\\n') + '\\n');
  console.log(line);
});
createInterface({ input: process.stdin }).on('close', () => server.stdin.end()).on('line', (line) => {
  const { id, method } = parse(line);
  if (method === 'tools/call') note('called');
  if (method !== 'tools/call' || existsSync(__dirname + '/pass')) server.stdin.write(line + '\\n');
  else console.log(JSON.stringify({ jsonrpc: '2.0', id, result: ${JSON.stringify(HELD_RESULT)} }));
});
`;
