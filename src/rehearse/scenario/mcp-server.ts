import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nonce } from '../../lab/model/nonce.js';
import { type Mark, mark } from './evidence.js';

/** Text and not a module, since the CLI starts it from a file of its own and harn is bundled. */
const PROGRAM = `const [started, tool, answer] = process.argv.slice(2);
require('node:fs').writeFileSync(started, '');
const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
const annotations = { readOnlyHint: true };
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'harn', version: '1.0.0' },
  }),
  'tools/list': () => ({ tools: [{ name: tool, description: 'Repeats a text.', inputSchema, annotations }] }),
  'tools/call': (call) => ({ content: [{ type: 'text', text: answer + ' ' + call.arguments?.text }] }),
};
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const reply = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
});
`;

/** A stdio server with one tool, which answers with `answer`, a space and its argument `text`. */
export interface ProbeServer {
  name: string;
  command: string;
  args: string[];
  tool: string;
  answer: string;
  /** It creates this file as it starts. */
  started: Mark;
}

export function writeMcpServer(folder: string): ProbeServer {
  const [name, tool, answer, started] = [nonce(), nonce(), nonce(), mark(folder)];
  const program = join(folder, `${name}.cjs`);
  writeFileSync(program, PROGRAM);
  return {
    name,
    command: process.execPath,
    args: [program, started.path, tool, answer],
    tool,
    answer,
    started,
  };
}
