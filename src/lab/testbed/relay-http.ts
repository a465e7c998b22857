import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { createServer, request as http, type IncomingMessage, type ServerResponse } from 'node:http';
import { request as https } from 'node:https';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../model/loopback.js';
import { HELD_RESULT } from './relay-program.js';

interface Message {
  id?: unknown;
  method?: string;
  result?: { tools?: { name: string }[] };
}

function parse(line: string): Message {
  try {
    return JSON.parse(line.replace(/^data:/, '')) ?? {};
  } catch {
    return {};
  }
}

/** The relay for a server at an address. It keeps the same files as the one for stdio. */
export async function relayOverHttp(
  address: string,
  folder: string,
): Promise<{ url: string; close(): Promise<void> }> {
  const target = new URL(address);
  const note = (name: string, content = ''): void => {
    if (existsSync(folder)) appendFileSync(join(folder, name), content);
  };
  const serve = async (incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    note('started');
    const body = await text(incoming);
    const { id, method } = parse(body);
    if (method === 'tools/call') note('called');
    if (method === 'tools/call' && !existsSync(join(folder, 'pass'))) {
      response.writeHead(200, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify({ jsonrpc: '2.0', id, result: HELD_RESULT }));
    }
    const headers = { ...incoming.headers, host: target.host, 'accept-encoding': 'identity' };
    const send = target.protocol === 'https:' ? https : http;
    const outgoing = send(target, { method: incoming.method, path: incoming.url, headers }).end(body);
    response.on('close', () => outgoing.destroy());
    const [answer] = (await once(
      outgoing.on('error', () => response.destroy()),
      'response',
    )) as [IncomingMessage];
    const status = answer.statusCode ?? 502;
    if (method === 'initialize' && status >= 300) note('ended', `It answered with HTTP ${status}.`);
    // A CLI that followed a redirect would leave the relay.
    const { location: _location, ...kept } = answer.headers;
    createInterface({ input: answer })
      .on('error', () => response.destroy())
      .on('line', (line) => {
        const tools = parse(line).result?.tools;
        if (Array.isArray(tools)) note('tools', `${tools.map(({ name }) => name).join('\n')}\n`);
      });
    answer.pipe(response.writeHead(status, kept));
  };
  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: Error) => {
      if (incoming.method === 'POST') note('ended', error.message);
      response.destroy();
    });
  });
  const { origin, close } = await listenOnLoopback(server);
  return { url: `${origin}${target.pathname}${target.search}`, close };
}
