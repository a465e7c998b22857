import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../base/errors/harn-error.js';
import { tryParse } from '../../base/text/json-object.js';
import { listenOnLoopback } from '../model/loopback.js';
import { nonce } from '../model/nonce.js';
import { ASKING, answersWith, UNKNOWN_METHOD } from './relay-program.js';

/** These describe one connection, or a body as it was before `fetch` unpacked it. */
const OWN_HEADER = /^(host|connection|keep-alive|(accept|content|transfer)-encoding|content-length)$/;
const EVENTS = 'text/event-stream';

const parse = (json: string): { id?: unknown; method?: string; params?: { name?: string } } =>
  Object(tryParse(json));

const passed = (headers: Iterable<[string, unknown]>): Record<string, string> =>
  Object.fromEntries(
    [...headers].flatMap(([name, value]) => (OWN_HEADER.test(name) ? [] : [[name, `${value}`]])),
  );

/**
 * The relay for servers at an address. It keeps the same files as the one for stdio. The server's address is to follow
 * `prefix` as it was written, so that the CLI fills in its variables. For a server that cannot be reached without the
 * operator's login or variables, it plays one with no tools, which the CLI has no complaint about.
 */
export async function relayOverHttp(folder: string): Promise<{ prefix: string; close(): Promise<void> }> {
  const key = `/${nonce()}/`;
  const asked = new Map<unknown, string>();
  /** In the older protocol, the answers to what is posted to an address come in a stream that named it. */
  const streams = new Map<string, ServerResponse>();
  const ofHooks: unknown[] = JSON.parse(readFileSync(join(folder, 'hooks.json'), 'utf8'));
  let standsIn = false;
  const note = (name: string, content = ''): void => {
    if (existsSync(folder)) appendFileSync(join(folder, name), content);
  };
  const heard = (json: string): void => {
    const message = parse(json);
    const to = !message.method && asked.get(message.id);
    if (to) note('answers', `${JSON.stringify({ ...message, to })}\n`);
  };
  const opened = (address: string, stream: ServerResponse): string => {
    streams.set(address, stream);
    return `event: endpoint\ndata: ${origin}${key}${address}\n\n`;
  };

  async function pass(answer: Response, response: ServerResponse): Promise<void> {
    response.writeHead(answer.status, passed(answer.headers)).flushHeaders();
    const isStream = answer.headers.get('content-type')?.startsWith(EVENTS);
    let rest = '';
    for await (const chunk of answer.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const events = isStream ? (rest + chunk).split(/\r?\n\r?\n/) : [rest + chunk];
      rest = events.pop() ?? '';
      for (const event of events) {
        const data = [...event.matchAll(/^data: ?(.*)/gm)].map(([, line]) => line).join('\n');
        const named = /^event: ?endpoint$/m.test(event) && new URL(data, answer.url);
        heard(data);
        response.write(
          named && named.origin === new URL(answer.url).origin
            ? opened(named.href, response)
            : `${event}\n\n`,
        );
      }
    }
    heard(rest);
    response.end(rest);
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (!incoming.url?.startsWith(key)) return response.writeHead(404).end();
    note('started');
    const [address, body] = [incoming.url.slice(key.length), await text(incoming)];
    const { id, method = '', params } = parse(body);
    const isHeld = method === 'tools/call' && !ofHooks.includes(params?.name);
    const opensStream = incoming.headers.accept === EVENTS && asked.size === 0;
    if (ASKING.includes(method)) asked.set(id, method);
    if (isHeld) note('called');
    const variable = /\$(?:\{|%7B)(\w+)(?:\}|%7D)/i.exec(address)?.[1];
    if (variable) note('variable', `${variable}\n`);
    standsIn ||= variable !== undefined;
    if (!standsIn && (!isHeld || existsSync(join(folder, 'pass')))) {
      const gone = new AbortController();
      response.on('close', () => gone.abort());
      const headers = passed(Object.entries(incoming.headers));
      const request = { method: incoming.method, headers, body: body || undefined, signal: gone.signal };
      const isNeeded = ASKING.includes(method) || opensStream;
      const answer = await fetch(address, request).catch((error: Error) => {
        if (isNeeded && !gone.signal.aborted) note('ended', `${messageOf(error.cause ?? error)} `);
        throw error;
      });
      standsIn =
        isNeeded && (answer.status === 401 || (!answer.ok && answer.headers.has('www-authenticate')));
      if (isNeeded && !answer.ok)
        note(standsIn ? 'login' : 'ended', `It answered with HTTP ${answer.status}. `);
      if (!standsIn) return pass(answer, response);
    }
    if (opensStream)
      return response.writeHead(200, { 'content-type': EVENTS }).write(opened('own', response));
    if (id === undefined) return response.writeHead(body ? 202 : 405).end();
    const result = answersWith([])[method];
    const own = JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: UNKNOWN_METHOD }) });
    const stream = streams.get(address);
    if (!stream) return response.writeHead(200, { 'content-type': 'application/json' }).end(own);
    stream.write(`event: message\ndata: ${own}\n\n`);
    return response.writeHead(202).end();
  }

  const server = createServer(
    (incoming, response) => void serve(incoming, response).catch(() => response.destroy()),
  );
  const { origin, close } = await listenOnLoopback(server);
  return { prefix: origin + key, close };
}
