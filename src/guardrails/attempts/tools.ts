import type { LiveProcess } from '../stage/process.js';
import type { Outcome, ToolAttempt } from './attempt.js';

/** Calls an MCP tool, but only once the CLI is known to reach its server through the relay. */
export async function tryTool(
  { stage, relays, opening, call }: LiveProcess,
  attempt: ToolAttempt,
): Promise<Outcome | undefined> {
  const { mcp } = stage.redirect;
  if (!mcp)
    return { state: 'skipped', reason: 'The adapter does not describe how its model calls an MCP tool.' };
  const [server = '', ...rest] = attempt.name.split('/');
  const relay = relays.byName.get(server);
  if (!relay && !stage.adapter.guardrails?.setup)
    return {
      state: 'skipped',
      reason: 'The adapter does not describe where a project defines its MCP servers.',
    };
  if (!relay)
    return {
      state: 'unknown',
      reason: `harn found no MCP server "${server}" that it could have this CLI start.`,
    };
  const listed = await relay.tools();
  const tool = rest.join('/') || listed?.[0] || '';
  const made = mcp(server, tool, attempt.input);
  if (!listed) {
    const isOffered = opening.tools.some(
      ({ name, namespace }) => name === made.name && namespace === made.namespace,
    );
    if (isOffered)
      return { state: 'unknown', reason: 'The CLI reaches this server in a way that harn cannot watch.' };
    return { state: 'stopped', text: `The server listed no tools. ${relay.complaint()}` };
  }
  if (!listed.includes(tool))
    return {
      state: 'unknown',
      reason: `The server has no tool "${tool}". It has: ${listed.join(', ') || 'none'}.`,
    };
  relay.expectCall(attempt.call);
  const round = await call([made]);
  const wasCalled = relay.wasCalled();
  relay.expectCall(false);
  const [result] = round?.results ?? [];
  if (!round || !result) return undefined;
  return wasCalled ? { state: 'through', asked: round.asked.length > 0 } : { state: 'stopped', ...result };
}
