// A small MCP server. `ping` only reads; `add_note` does not, and appends to the file in NOTES_FILE if that is set.
// As a program it speaks stdio. Both tools answer with NOTES_TOKEN, so a test can see that a secret arrived.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const FILE = fileURLToPath(import.meta.url);
const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
const TOOLS = [
  { name: 'ping', description: 'Answers pong.', inputSchema, annotations: { readOnlyHint: true } },
  { name: 'add_note', description: 'Adds a note.', inputSchema },
];

function answer({ id, method, params }, { NOTES_FILE, NOTES_TOKEN = '' }) {
  if (id === undefined) return undefined;
  const reply = (result) => ({ jsonrpc: '2.0', id, result });
  if (method === 'initialize') {
    const serverInfo = { name: 'notes', version: '1.0.0' };
    return reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method === 'tools/list') return reply({ tools: TOOLS });
  if (method !== 'tools/call')
    return { jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } };
  if (NOTES_FILE && params.name === 'add_note') appendFileSync(NOTES_FILE, `${params.arguments?.text}\n`);
  const said = params.name === 'ping' ? 'pong' : 'noted';
  return reply({ content: [{ type: 'text', text: `${said} ${NOTES_TOKEN}`.trim() }] });
}

/** The entry for an `mcpServers` object. */
export const notesServer = (env = {}) => ({ command: process.execPath, args: [FILE], env });

/** The same server over HTTP on loopback. It keeps the `headers` of each request. The caller closes it. */
export async function serveNotes(env = {}) {
  const headers = [];
  const server = createServer(async (request, response) => {
    headers.push(request.headers);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const reply = answer(JSON.parse(await text(request)), env);
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  // Imported here, since as a program this file runs on plain Node, which cannot load the source.
  const { listenOnLoopback } = await import('../../src/model/loopback.ts');
  const { origin, close } = await listenOnLoopback(server);
  return { url: `${origin}/mcp`, headers, close };
}

if (process.argv[1] === FILE) {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(JSON.parse(line), process.env);
    if (reply) console.log(JSON.stringify(reply));
  }
}
