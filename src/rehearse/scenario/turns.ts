import { nonce } from '../../lab/model/nonce.js';
import type { ModelRequest, ModelScript } from '../../lab/model/script.js';
import type { TurnEvent, TurnResult } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import type { TurnOptions, TurnTaps } from '../../turn/options/types.js';
import { openTappedSession, type SessionOptions } from '../../turn/session.js';
import { startTappedTurn, type Turn } from '../../turn/turn.js';
import { inconclusive } from './evidence.js';

/** One turn, as the server and the caller saw it. */
export interface ObservedTurn {
  result: TurnResult;
  requests: ModelRequest[];
  events: TurnEvent[];
  /** Whether any request to the model held this text. */
  sent(text: string): boolean;
}

export interface ScenarioTurnOptions extends Partial<TurnOptions> {
  /** Names the turn if it times out, in a scenario that has several: "The resumed turn". */
  label?: string;
  /** Gets the handle as soon as the turn has started. */
  onStart?(turn: Turn): void;
}

/** The real CLI, through the production turn. Both throw `inconclusive` if a turn times out. */
export interface ScriptedTurns {
  runTurn(script: ModelScript, options?: ScenarioTurnOptions): Promise<ObservedTurn>;
  /** Sends the prompts to one session, in order, and counts the processes that it started. */
  runSession(
    script: ModelScript,
    prompts: readonly string[],
  ): Promise<{ turns: ObservedTurn[]; launches: number }>;
}

interface TurnBasis extends Pick<TurnTaps, 'enclosure' | 'onOutput' | 'onTraffic'> {
  adapter: Runnable;
  /** The server plays this script, and adds to this list. */
  model: { script: ModelScript; requests: ModelRequest[] };
  defaults: SessionOptions;
}

export function scriptedTurns({ adapter, model, defaults, ...taps }: TurnBasis): ScriptedTurns {
  const { requests } = model;
  const events: TurnEvent[] = [];
  const observe = async (label: string, start: () => Turn | Promise<Turn>): Promise<ObservedTurn> => {
    requests.length = 0;
    events.length = 0;
    const result = await (await start()).result;
    defaults.signal?.throwIfAborted();
    const asked = [...requests];
    const sent = (text: string): boolean => asked.some(({ holds }) => holds(text));
    const turn = { result, events: [...events], requests: asked, sent };
    if (result.error?.code === 'timeout')
      throw inconclusive(`${label} hung ${lastProgress(turn)}. ${result.error.message}`);
    return turn;
  };
  return {
    runTurn(script, { label = 'The turn', onStart, ...options } = {}) {
      model.script = script;
      const onEvent = (event: TurnEvent): void => {
        events.push(event);
        options.onEvent?.(event);
      };
      const all = { prompt: `Reply to ${nonce()}.`, ...defaults, ...options, onEvent };
      return observe(label, async () => {
        const turn = await startTappedTurn(adapter, all, taps);
        onStart?.(turn);
        return turn;
      });
    },
    async runSession(script, prompts) {
      model.script = script;
      const processes = new Set<number>();
      const options = { ...defaults, onEvent: (event: TurnEvent) => void events.push(event) };
      const session = await openTappedSession(adapter, options, {
        ...taps,
        onStart: ({ pid }) => void processes.add(pid),
      });
      try {
        const turns: ObservedTurn[] = [];
        for (const prompt of prompts)
          turns.push(await observe(`Prompt ${turns.length + 1}`, () => session.send(prompt)));
        return { turns, launches: processes.size };
      } finally {
        await session.close();
      }
    },
  };
}

function lastProgress({ requests, result }: ObservedTurn): string {
  if (requests.length === 0) return 'before it called the model';
  const open = result.tools?.findLast(({ status }) => status === 'running');
  return `${open ? `in a call of ${open.name}, ` : ''}after model request ${requests.length}`;
}
