import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../../src/lab/model/loopback.ts';
import { answer } from './mcp-server.js';

/** The notes server over HTTP on loopback. It keeps the `headers` of each request. The caller closes it. */
export async function serveNotes(env = {}) {
  const headers = [];
  const server = createServer(async (request, response) => {
    headers.push(request.headers);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const reply = answer(JSON.parse(await text(request)), env);
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  const { origin, close } = await listenOnLoopback(server);
  return { url: `${origin}/mcp`, headers, close };
}
