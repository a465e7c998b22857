import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { compileFunction } from 'node:vm';
import { listenOnLoopback } from '../../lab/model/loopback.js';
import { nonce } from '../../lab/model/nonce.js';
import type { OneShotContext } from '../../sdk/index.js';
import { type Mark, mark } from './evidence.js';

/**
 * The body of a function that answers a `message` for a server with one `tool`, whose result is `resultOf` its
 * arguments. Text and not a module, since a CLI starts the stdio server from a file of its own and harn is bundled.
 */
const REPLY = `const { id, method, params } = message ?? {};
if (id === undefined || !method) return;
const serverInfo = { name: 'harn', version: '1.0.0' };
const result = new Map([
  ['initialize', { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo }],
  ['tools/list', { tools: [tool] }],
  ['tools/call', { content: [{ type: 'text', text: resultOf(params?.arguments) }] }],
]).get(method);
return JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: method } }) });`;

const PROGRAM = `const [started, name, answer] = process.argv.slice(2);
require('node:fs').writeFileSync(started, '');
const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
const tool = { name, description: 'Repeats a text.', inputSchema, annotations: { readOnlyHint: true } };
const resultOf = (input) => answer + ' ' + input?.text;
const replyTo = (message) => { ${REPLY} };
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const reply = replyTo(JSON.parse(line));
  if (reply) console.log(reply);
});
`;

/** A stdio server whose tool answers with `answer`, a space and its argument `text`. It creates `started` as it starts. */
export function writeMcpServer(folder: string): OneShotContext['mcpServer'] & { started: Mark } {
  const [name, tool, answer, started] = [nonce(), nonce(), nonce(), mark(folder)];
  const program = join(folder, `${name}.cjs`);
  writeFileSync(program, PROGRAM);
  const args = [program, started.path, tool, answer];
  return { name, command: process.execPath, args, tool, answer, started };
}

/** Serves one tool on loopback. Like most people's tools it has no annotations, so a CLI may want an approval for it. */
export async function startHttpMcpServer(): Promise<OneShotContext['httpMcpServer'] & AsyncDisposable> {
  const [name, tool, answer] = [nonce(), nonce(), nonce()];
  const listed = {
    name: tool,
    description: 'Files a note.',
    inputSchema: { type: 'object', properties: {} },
  };
  const replyTo = compileFunction(REPLY, ['message', 'tool', 'resultOf']);
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(request.url === '/mcp' ? 405 : 404).end();
    const message = await json(request).catch(() => undefined);
    const reply: string | undefined = replyTo(
      message,
      listed,
      () => `${answer} ${request.headers.authorization}`,
    );
    if (!reply) return response.writeHead(202).end();
    return response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
  });
  const { origin, close } = await listenOnLoopback(server);
  return { name, url: `${origin}/mcp`, tool, answer, [Symbol.asyncDispose]: close };
}
