// A small MCP server. `ping` only reads; `add_note` does not, and appends to the file in NOTES_FILE if that is set.
// As a program it speaks stdio. Both tools answer with NOTES_TOKEN, so a test can see that a secret arrived.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const FILE = fileURLToPath(import.meta.url);
const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
const TOOLS = [
  { name: 'ping', description: 'Answers pong.', inputSchema, annotations: { readOnlyHint: true } },
  { name: 'add_note', description: 'Adds a note.', inputSchema },
];

export function answer({ id, method, params }, { NOTES_FILE, NOTES_TOKEN = '' }) {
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

if (process.argv[1] === FILE) {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = answer(JSON.parse(line), process.env);
    if (reply) console.log(JSON.stringify(reply));
  }
}
