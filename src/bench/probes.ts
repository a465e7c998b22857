import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../base/errors/harn-error.js';
import { oneLine } from '../base/text/plain.js';
import { observe, observeCost, SUPPORTED, unsupported } from '../catalog/records/observation.js';
import type { Observation } from '../catalog/records/schemas.js';
import { DIMENSIONS } from '../sdk/dimensions.js';
import type { Adapter, Dimension, Feature, Profile, TurnRequest } from '../sdk/index.js';
import { standardOptions } from '../turn/options/features.js';
import { type Replay, replayFixture } from '../turn/replay.js';

type Probe = (replay: (changes?: Partial<TurnRequest>) => Replay, adapter: Adapter) => Observation;

const PROMPT = 'standard-prompt-text';
const COMMAND = 'standard-hook-command';

/** All that the CLI would be told, at its start and afterwards. */
const told = ({ invocation, sent }: Replay): string => JSON.stringify([invocation, sent]);

/** An option is expressed if its value reaches the CLI, or for a mode if the CLI is told something different. */
const expresses =
  (feature: Feature, carried: (changes: Partial<TurnRequest>) => unknown): Probe =>
  (replay, adapter) => {
    const changes = standardOptions(adapter)[feature];
    if (!changes) return unsupported('The adapter refuses this option.');
    const [without, given] = [told(replay({ [feature]: undefined })), told(replay(changes))];
    return observe(
      given !== without && given.includes(String(carried(changes))),
      'The planner drops this option.',
    );
  };

const reproduces =
  (field: 'text' | 'sessionId' | 'tools'): Probe =>
  (replay, { fixture }) => {
    const { result } = replay();
    if (!result[field]?.length)
      return unsupported(`The fixture's replay gives no ${field}. ${result.error?.message ?? ''}`.trim());
    if (field === 'text' && result.error)
      return unsupported(`The fixture's replay fails: ${result.error.message}`);
    return observe(
      isDeepStrictEqual(result[field], fixture.expected[field]),
      `The replay's ${field} is not the fixture's.`,
    );
  };

/** A signal reaches harn in the CLI's own output, or through a hook that `harn init` wires. */
const signals =
  (phase: 'started' | 'completed', hook: 'before' | 'after'): Probe =>
  (replay, { hooks }) => {
    if (replay().events.some((event) => event.type === 'compaction' && event.phase === phase))
      return SUPPORTED;
    const entry = hooks?.[hook]?.entry(COMMAND);
    if (!entry) return unsupported('The fixture holds no such signal, and harn init wires no hook for it.');
    return JSON.stringify(entry).includes(COMMAND)
      ? { ...SUPPORTED, note: `harn init wires a hook for it in ${hooks?.file}.` }
      : unsupported('The hook that harn init would wire drops its command.');
  };

/** What can be checked without the CLI: the production planner, and the fixture through the production normalizer. */
const PROBES: Partial<Record<Dimension, Probe>> = {
  invocation(replay) {
    const replayed = replay({ prompt: PROMPT });
    if (replayed.invocation.args.join(' ').includes(PROMPT))
      return unsupported('The planner puts the prompt in argv.');
    return observe(told(replayed).includes(PROMPT), 'The planner drops the prompt.');
  },
  modelSelection: expresses('model', ({ model }) => model),
  effortSelection: expresses('effort', ({ effort }) => effort),
  maxTurns(replay, adapter) {
    const changes = standardOptions(adapter).maxTurns;
    const capped = changes && replay(changes);
    if (!capped?.invocation.hostCapsTurns)
      return expresses('maxTurns', ({ maxTurns }) => maxTurns)(replay, adapter);
    const counts = capped.events.some(({ type }) => type === 'round');
    return counts
      ? { observed: 'partial', graded: true }
      : unsupported('The fixture gives no round to count.');
  },
  finalResult: reproduces('text'),
  sessionId: reproduces('sessionId'),
  toolEvidence: reproduces('tools'),
  cost(replay, { fixture: { expected } }) {
    const { result } = replay();
    const same = result.costUsd === expected.costUsd && isDeepStrictEqual(result.usage, expected.usage);
    return same ? observeCost(result) : unsupported("The replay's spend is not the fixture's.");
  },
  filesystemPolicyProjection(replay, adapter) {
    const rendered = expresses('sandbox', () => '')(replay, adapter);
    if (rendered.observed !== 'supported') return rendered;
    const differ = told(replay({ sandbox: 'read-only' })) !== told(replay({ sandbox: 'workspace-write' }));
    return observe(differ, 'The planner renders both sandboxes alike.');
  },
  preCompactionSignal: signals('started', 'before'),
  postCompactionSignal: signals('completed', 'after'),
};

export const recordAgain = ({ id }: Profile): string => `If the fixture is stale: harn adapter record ${id}`;

export function probeOffline(adapter: Adapter): Partial<Record<Dimension, Observation>> {
  const replay = (changes?: Partial<TurnRequest>): Replay => replayFixture(adapter, changes);
  const attempt = (probe: Probe): Observation => {
    try {
      const observation = probe(replay, adapter);
      const { error } = replay().result;
      // Over a two-way protocol, a replay that fails early never gets to send the prompt or an option.
      if (!error || !observation.note?.startsWith('The planner drops')) return observation;
      return unsupported(
        `The fixture no longer replays: ${oneLine(error.message, 100)} ${recordAgain(adapter.profile)}`,
      );
    } catch (error) {
      return unsupported(oneLine(messageOf(error)));
    }
  };
  return Object.fromEntries(
    DIMENSIONS.flatMap((name) => (PROBES[name] ? [[name, attempt(PROBES[name])]] : [])),
  );
}
