import type { Observation } from '../../../catalog/records/schemas.js';
import { callsThen, type Reply } from '../../../lab/model/script.js';
import type { ToolCall } from '../../../sdk/index.js';
import type { ObservedTurn, ScenarioFixture, ScenarioTurnOptions } from '../../scenario/fixture.js';

/** A test of one option or behaviour, which can share its turn with others. */
export interface Trial {
  /** Puts it in the second shared turn, where it would disturb the first. */
  apart?: boolean;
  options?: ScenarioTurnOptions;
  /** Gives the text of the model's first reply. */
  opening?(): Extract<Reply, { text?: unknown }>;
  calls?: ToolCall[];
  /** How the model ends, after every call. */
  answer?: ToolCall | string;
  judge(turn: ObservedTurn): Observation | Promise<Observation>;
}

/** One turn with the options and calls of all these trials. */
export function runTrials(trials: Trial[], { runTurn }: ScenarioFixture): Promise<ObservedTurn> {
  const answer = trials.find((trial) => trial.answer)?.answer;
  const calls = trials.flatMap((trial) => trial.calls ?? []);
  const script = typeof answer === 'object' ? callsThen([...calls, answer]) : callsThen(calls, answer);
  const opening = trials.find((trial) => trial.opening)?.opening;
  const options = trials.map((trial) => trial.options ?? {});
  const policies = options.flatMap(({ policy }) => policy ?? []);
  return runTurn(
    async (request) => ({ ...(await script(request)), ...(request.toolResults === 0 && opening?.()) }),
    Object.assign({}, ...options, policies.length > 0 && { policy: Object.assign({}, ...policies) }),
  );
}
