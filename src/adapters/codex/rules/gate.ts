import * as z from 'zod';
import { fields } from '../../../sdk/kit/index.js';

const { listOf, objectOf, text } = fields;

/**
 * Codex takes no rules for one turn, asks about only some calls, and lets whatever is approved leave its sandbox.
 * So a hook holds each call at a gate: an MCP server with no tools, which passes the question on to Codex's client.
 * Passing the gate grants nothing, since Codex's own rules, approvals and sandbox come after it.
 */
export const GATE = 'harn_rules';

/** A person may take long to answer, and the turn has its own limits. */
const PATIENCE_SECONDS = 7 * 24 * 3600;

const INPUT = Object.entries({ tool: 'tool_name', input: 'tool_input', id: 'tool_use_id', cwd: 'cwd' })
  .map(([key, field]) => `${key}="\${${field}}"`)
  .join(',');

export const GATE_HOOK = `hooks.PreToolUse=[{hooks=[{type="mcp_tool",server="${GATE}",tool="check",timeout=${PATIENCE_SECONDS},onFailure="block",input={${INPUT}}}]}]`;

/** The form has a field, because Codex may accept an empty one by itself. */
const PROGRAM = `
const say = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const requestedSchema = { type: 'object', properties: { verdict: { type: 'string' } } };
const blocked = JSON.stringify({ decision: 'block', reason: "This turn's rules do not permit the call." });
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (id === undefined) return;
  if (method === 'initialize') {
    const serverInfo = { name: '${GATE}', version: '1' };
    say({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/call') {
    const message = JSON.stringify(params.arguments);
    say({ id: JSON.stringify(id), method: 'elicitation/create', params: { message, requestedSchema } });
  } else if (method === 'tools/list') {
    say({ id, result: { tools: [] } });
  } else if (method) {
    say({ id, error: { code: -32601, message: 'Method not found' } });
  } else {
    const text = result?.content?.verdict === 'pass' ? '' : blocked;
    say({ id: JSON.parse(id), result: { content: [{ type: 'text', text }] } });
  }
});`;

export const GATE_SERVER: object = {
  command: process.execPath,
  args: ['--eval', PROGRAM],
  enabled: true,
  required: true,
  tool_timeout_sec: PATIENCE_SECONDS,
};

export const verdict = (passes: boolean): object =>
  passes ? { action: 'accept', content: { verdict: 'pass' } } : { action: 'decline', content: null };

const hooksSchema = objectOf({
  data: listOf(
    z.object({ hooks: listOf(z.object({ key: z.string(), currentHash: z.string(), server: text })) }),
  ),
});

/** The setting that trusts the gate's hook, and no other, for one thread. Nothing, if `hooks/list` lacks the hook. */
export function gateTrust(reply: unknown): object | undefined {
  const hook = hooksSchema
    .parse(reply)
    ?.data.flatMap(({ hooks }) => hooks)
    .find(({ key, server }) => server === GATE && key.includes('<session-flags>'));
  return hook && { 'hooks.state': { [hook.key]: { trusted_hash: hook.currentHash, enabled: true } } };
}
