import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { listenOnLoopback } from '../../../lab/model/loopback.js';
import { nonce } from '../../../lab/model/nonce.js';
import type { OneShotStage } from '../../../sdk/index.js';

const callSchema = z.object({
  id: z.union([z.string(), z.number()]),
  method: z.string(),
  params: z.object({ protocolVersion: z.string().optional() }).optional(),
});

/** Serves one tool on loopback. Like most people's tools it has no annotations, so a CLI may want an approval for it. */
export async function startHttpMcpServer(): Promise<
  OneShotStage['httpMcpServer'] & { close(): Promise<void> }
> {
  const [name, tool, answer] = [nonce(), nonce(), nonce()];
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(request.url === '/mcp' ? 405 : 404).end();
    const { data: call } = callSchema.safeParse(await json(request).catch(() => undefined));
    if (!call) return response.writeHead(202).end();
    const result = new Map<string, object>(
      Object.entries({
        initialize: {
          protocolVersion: call.params?.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'harn', version: '1.0.0' },
        },
        'tools/list': {
          tools: [
            { name: tool, description: 'Files a note.', inputSchema: { type: 'object', properties: {} } },
          ],
        },
        'tools/call': { content: [{ type: 'text', text: `${answer} ${request.headers.authorization}` }] },
      }),
    ).get(call.method);
    const reply = result ? { result } : { error: { code: -32601, message: call.method } };
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id: call.id, ...reply }));
  });
  const { origin, close } = await listenOnLoopback(server);
  return { name, url: `${origin}/mcp`, tool, answer, close };
}
