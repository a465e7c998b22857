import type { AcpAgent, JsonRpcClient, Step, TurnRequest } from '../../index.js';
import { text } from '../fields.js';
import { failed, rejected } from './failure.js';
import { sessionServers } from './mcp.js';
import {
  type AgentCapabilities,
  agentSchema,
  JSON_RPC,
  type ListedSession,
  listingSchema,
  sessionSchema,
} from './messages.js';
import { applySettings, type Call } from './settings.js';

const PROTOCOL_VERSION = 1;

export const INITIALIZE_ID = 0;

/** No file system and no terminal are offered, so the agent uses its own tools, under its own rules. */
export function initialize({ clientMeta }: AcpAgent): object {
  const params = {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: { session: { notices: {}, compaction: {} }, _meta: clientMeta },
    clientInfo: { name: 'harn', version: '1' },
  };
  return { ...JSON_RPC, id: INITIALIZE_ID, method: 'initialize', params };
}

/**
 * What follows the reply to `initialize`: the session, then its model and effort. What the agent cannot do fails
 * the turn here, before the prompt is sent. `authenticate` is never called, since agents store its choice.
 */
export function openSession(
  rpc: JsonRpcClient,
  { agent, request, greeting }: { agent: AcpAgent; request: TurnRequest; greeting: unknown },
  onOpen: (sessionId: string, model: string | undefined) => Step,
): Step {
  const { protocolVersion, agentCapabilities: can } = agentSchema.parse(greeting) ?? {};
  if (protocolVersion !== PROTOCOL_VERSION) {
    return failed('protocol', `The agent speaks version ${protocolVersion} of the protocol, and not 1.`);
  }
  const sessionServed = agent.launchExpresses?.includes('mcpServers') ? undefined : request.mcpServers;
  const limit = limitOf(
    { ...request, mcpServers: sessionServed, fork: request.fork && !agent.forkRequest },
    can,
  );
  if (limit) return failed('vendor', limit);

  const call: Call = (method, params, next) => ({
    send: [rpc.call(method, params, (result, error) => (error ? rejected(method, error) : next(result)))],
  });
  const open = (earlier?: string, fork = request.fork): Step => {
    const ownFork = fork ? agent.forkRequest : undefined;
    // Unlike `load`, `resume` does not play the whole history back.
    const reopen = fork && !ownFork ? 'fork' : can?.sessionCapabilities?.resume ? 'resume' : 'load';
    const mcpServers = sessionServers(sessionServed);
    const params = { sessionId: earlier, cwd: request.cwd, mcpServers };
    return call(`session/${earlier ? reopen : 'new'}`, params, (result) => {
      if (ownFork) {
        return call(ownFork.method, { sessionId: earlier }, (copy) => {
          const id = text.parse(Object(copy)[ownFork.idField]);
          return id ? open(id, false) : failed('protocol', 'The agent forked a session without an id.');
        });
      }
      const state = sessionSchema.parse(result) ?? { configOptions: [] };
      const sessionId = earlier && !fork ? earlier : state.sessionId;
      if (!sessionId) return failed('protocol', 'The agent opened a session without an id.');
      return applySettings(call, { agent, request, sessionId, state }, (model) => onOpen(sessionId, model));
    });
  };
  const openLatest = (seen: ListedSession[], page?: string): Step =>
    call('session/list', { cwd: request.cwd, cursor: page }, (result) => {
      const { sessions = [], nextCursor } = listingSchema.parse(result) ?? {};
      const all = [...seen, ...sessions.filter(({ cwd }) => cwd === request.cwd)];
      if (nextCursor && nextCursor !== page) return openLatest(all, nextCursor);
      const [latest] = all.toSorted((one, other) => timeOf(other) - timeOf(one));
      return latest
        ? open(latest.sessionId)
        : failed('vendor', 'This folder has no conversation to continue.');
    });
  return request.continue ? openLatest([]) : open(request.resume);
}

const timeOf = ({ updatedAt = '' }: ListedSession): number => Date.parse(updatedAt) || 0;

function limitOf(request: TurnRequest, can: AgentCapabilities | undefined): string | undefined {
  const { resume, list, fork } = can?.sessionCapabilities ?? {};
  const usesHttp = Object.values(request.mcpServers ?? {}).some(({ type }) => type === 'http');
  if (request.images && !can?.promptCapabilities?.image) return 'The agent takes no images.';
  if (usesHttp && !can?.mcpCapabilities?.http) return 'The agent takes no MCP servers over HTTP.';
  if (request.continue && !list) return 'The agent cannot list its sessions.';
  if (request.fork) return fork ? undefined : 'The agent cannot fork a session.';
  const reopens = request.resume || request.continue;
  return reopens && !resume && !can?.loadSession ? 'The agent cannot resume a session.' : undefined;
}
