import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../../src/lab/model/loopback.ts';
import { answer } from './mcp-server.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const inputSchema = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
const DOTTED = ['notes.add', 'notes-drop'].map((name) => ({ name, inputSchema }));

function replyAt(path, message) {
  const reply = answer(message, {});
  if (path === '/dotted' && message.method === 'tools/list') reply.result.tools = DOTTED;
  if (path === '/empty' && message.method === 'tools/list') reply.result.tools = [];
  if (path !== '/resources' || !reply) return reply;
  if (message.method === 'initialize')
    return { ...reply, result: { ...reply.result, capabilities: { resources: {} } } };
  if (message.method === 'resources/list')
    return { jsonrpc: '2.0', id: message.id, result: { resources: [] } };
  return message.method === 'tools/list' ? { ...reply, result: { tools: [] } } : reply;
}

/** MCP servers on loopback, one at each path. All indent their JSON. `calls` has the tools that were called. */
export async function serveOddServers() {
  const streams = [];
  const calls = [];
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const body = await text(request);
    if (path === '/login') return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
    if (path === '/moved') return response.writeHead(307, { location: '/notes' }).end();
    if (path === '/astray') return response.writeHead(307, { location: '/gone' }).end();
    if (path === '/gone') return response.writeHead(404).end();
    if (path === '/sse') {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      return response.write(`event: endpoint\r\ndata: /post?to=${streams.push(response) - 1}\r\n\r\n`);
    }
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(body);
    if (message.method === 'tools/call') calls.push(message.params.name);
    const reply = JSON.stringify(replyAt(path, message), undefined, 2);
    if (reply && path !== '/post') return response.writeHead(200, JSON_TYPE).end(reply);
    if (reply) streams[searchParams.get('to')].write(`event: message\n${reply.replace(/^/gm, 'data: ')}\n\n`);
    response.writeHead(202).end();
  });
  return { ...(await listenOnLoopback(server)), calls };
}
