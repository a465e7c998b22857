import type { AcpAgent, JsonRpcClient, Step, TurnRequest } from '../../sdk/index.js';
import { failed, rejected } from './failure.js';
import { agentSchema, JSON_RPC, type SessionState, sessionSchema } from './messages.js';

const PROTOCOL_VERSION = 1;

export const INITIALIZE_ID = 0;

/** The session's config option for each of these, by its category. The model comes first: it decides the levels. */
const CATEGORIES = { model: 'model', effort: 'thought_level' } as const;

type Setting = keyof typeof CATEGORIES;

/** No file system and no terminal are offered, so the agent uses its own tools, under its own rules. */
export function initialize({ clientMeta }: AcpAgent): object {
  const params = {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: { _meta: clientMeta },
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
  if (request.images && !can?.promptCapabilities?.image)
    return failed('vendor', 'The agent takes no images.');
  // Unlike `load`, `resume` does not play the whole history back.
  const reopen = can?.sessionCapabilities?.resume ? 'session/resume' : can?.loadSession && 'session/load';
  const opening = request.resume ? reopen : 'session/new';
  if (!opening) return failed('vendor', 'The agent cannot resume a session.');

  const then = (method: string, params: object, next: (state: SessionState) => Step): Step => ({
    send: [
      rpc.call(method, params, (result, error) =>
        error ? rejected(method, error) : next(sessionSchema.parse(result) ?? { configOptions: [] }),
      ),
    ],
  });

  const configure = (sessionId: string, state: SessionState, [setting, ...rest]: Setting[]): Step => {
    if (!setting) return onOpen(sessionId, optionFor('model', state)?.currentValue);
    const value = request[setting];
    const option = optionFor(setting, state);
    if (!option && setting === 'model' && state.models) {
      return then('session/set_model', { sessionId, modelId: value }, () =>
        configure(sessionId, state, rest),
      );
    }
    if (!option) return failed('vendor', `The agent offers no choice of ${setting} in this session.`);
    return then('session/set_config_option', { sessionId, configId: option.id, value }, (changed) => {
      const now = optionFor(setting, changed)?.currentValue;
      if (now === value) return configure(sessionId, changed, rest);
      return failed('vendor', `The agent did not take the ${setting} ${value}, and has ${now ?? 'none'}.`);
    });
  };

  const settings = (['model', 'effort'] as const).filter(
    (name) => request[name] !== undefined && !agent.launchExpresses?.includes(name),
  );
  return then(opening, { sessionId: request.resume, cwd: request.cwd, mcpServers: [] }, (state) => {
    const sessionId = request.resume ?? state.sessionId;
    if (!sessionId) return failed('protocol', 'The agent opened a session without an id.');
    return configure(sessionId, state, settings);
  });
}

function optionFor(setting: Setting, state: SessionState): SessionState['configOptions'][number] | undefined {
  return state.configOptions.find(({ category }) => category === CATEGORIES[setting]);
}
