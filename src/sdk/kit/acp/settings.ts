import type { AcpAgent, Step, TurnRequest } from '../../index.js';
import { failed } from './failure.js';
import { type ConfigOption, type SessionState, sessionSchema } from './messages.js';

/** Sends a request, and goes on with its result. An error fails the turn. */
export type Call = (method: string, params: object, next: (result: unknown) => Step) => Step;

/** The session's config option for each of these, by its category. The model comes first: it decides the levels. */
const CATEGORIES = { model: 'model', effort: 'thought_level' } as const;

type Setting = keyof typeof CATEGORIES;

/** An option need not have a category. */
export function optionFor(setting: Setting, options: readonly ConfigOption[]): ConfigOption | undefined {
  const names: string[] = [setting, CATEGORIES[setting]];
  return (
    options.find(({ category }) => category === CATEGORIES[setting]) ??
    options.find(({ id, category }) => !category && names.includes(id))
  );
}

/** Sets the request's model and effort on an open session, and checks that the agent took them. */
export function applySettings(
  call: Call,
  session: { agent: AcpAgent; request: TurnRequest; sessionId: string; state: SessionState },
  onDone: (model: string | undefined) => Step,
): Step {
  const { agent, request, sessionId } = session;
  const apply = (state: SessionState, [setting, ...rest]: Setting[]): Step => {
    if (!setting) return onDone(optionFor('model', state.configOptions)?.currentValue);
    const value = request[setting];
    const option = optionFor(setting, state.configOptions);
    if (!option && setting === 'model' && state.models)
      return call('session/set_model', { sessionId, modelId: value }, () => apply(state, rest));
    if (!option) return failed('vendor', `The agent offers no choice of ${setting} in this session.`);
    return call('session/set_config_option', { sessionId, configId: option.id, value }, (result) => {
      const changed = sessionSchema.parse(result) ?? { configOptions: [] };
      const now = optionFor(setting, changed.configOptions)?.currentValue;
      if (now === value) return apply(changed, rest);
      return failed('vendor', `The agent did not take the ${setting} ${value}, and has ${now ?? 'none'}.`);
    });
  };
  const settings = (['model', 'effort'] as const).filter(
    (name) => request[name] !== undefined && !agent.launchExpresses?.includes(name),
  );
  return apply(session.state, settings);
}
