import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { messageOf } from '../../base/errors/harn-error.js';
import type { Usage } from '../../sdk/index.js';
import { listenOnLoopback } from './loopback.js';
import { holdsText, type ModelRequest, type ModelScript, type Reply, type Traffic } from './script.js';
import { WIRES } from './wire/index.js';
import type { Wire } from './wire/wire.js';

export interface ModelServer {
  url: string;
  close(): Promise<void>;
}

const DEFAULT_USAGE: Required<Usage> = {
  inputTokens: 100,
  outputTokens: 10,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
};

/** A scripted model on loopback, for every wire protocol. It is also the CLI's proxy, and forwards nothing. */
export async function startModelServer(script: ModelScript): Promise<ModelServer> {
  const watchers = new Set<Traffic>();
  const watch = (): Traffic => {
    const traffic: Traffic = {
      prompts: [],
      hosts: [],
      [Symbol.dispose]: () => void watchers.delete(traffic),
    };
    watchers.add(traffic);
    return traffic;
  };
  const sought = (host: string): void => watchers.forEach(({ hosts }) => void hosts.push(host));
  const serve = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const url = new URL(incoming.url ?? '/', model.url);
    if (url.origin !== model.url) {
      sought(url.hostname);
      return sendJson(response, 403, { error: 'Nothing is forwarded.' });
    }
    const path = url.pathname;
    const wires = incoming.method === 'POST' ? Object.values(WIRES) : [];
    const wire = wires.find((candidate) => candidate.accepts(path));
    if (!wire) {
      const aside = wires.map((candidate) => candidate.aside?.(path)).find(Boolean);
      return sendJson(response, aside ? 200 : 404, aside ?? { error: 'Not scripted.' });
    }
    const body = await json(incoming);
    const holds = (text: string): boolean => holdsText(body, text);
    const facts = wire.read(body, path);
    const request = {
      ...facts,
      toolResults: facts.results.length,
      wire,
      path,
      headers: incoming.headers,
      body,
      holds,
      watch,
    };
    for (const { prompts } of watchers) prompts.push(facts.prompt);
    await sendReply(response, wire, request, await script(request));
  };

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 400, { error: { message: messageOf(error) } });
    });
  });
  server.on('connect', ({ url = '' }) => sought(url.replace(/:\d+$/, '')));
  // 426 makes a client that prefers a WebSocket fall back to server-sent events.
  for (const [event, status] of [
    ['connect', '403 Forbidden'],
    ['upgrade', '426 Upgrade Required'],
  ] as const) {
    server.on(event, (_, socket) => {
      socket
        .on('error', () => {})
        .end(`HTTP/1.1 ${status}\r\nContent-Length: 0\r\n\r\n`, () => socket.destroy());
    });
  }
  const { origin, close } = await listenOnLoopback(server);
  const model: ModelServer = { url: origin, close };
  return model;
}

const newId = (): string => randomBytes(8).toString('hex');

async function sendReply(
  response: ServerResponse,
  wire: Wire,
  request: ModelRequest,
  reply: Reply,
): Promise<void> {
  if ('status' in reply) {
    const body = reply.body ?? wire.error(reply.status, reply.message ?? 'Scripted failure.');
    return sendJson(response, reply.status, body, reply.headers);
  }
  const answer = {
    id: newId(),
    model: request.model ?? 'scripted',
    deltas: [reply.text ?? []].flat(),
    calls: [reply.call ?? []].flat().map((call) => ({ id: newId(), ...call })),
    usage: { ...DEFAULT_USAGE, ...reply.usage },
  };
  if (!request.stream) return sendJson(response, 200, wire.whole(answer, request.body));

  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  for (const { event, data, delta } of wire.frames(answer, request.body)) {
    const payload = typeof data === 'string' ? data : JSON.stringify(data);
    response.write(`${event ? `event: ${event}\n` : ''}data: ${payload}\n\n`);
    if (delta) await reply.hold;
  }
  response.end();
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers: object = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
