import type { Failure, TurnErrorCode, TurnRequest, VendorEvent } from '../../../sdk/index.js';

/** The failures that another model may not share. */
const UNAVAILABLE: readonly TurnErrorCode[] = ['model_not_found', 'upstream', 'rate_limit'];

/**
 * Between two families of models, Codex first has the old model summarise the thread, which an unavailable one cannot
 * do (0.177.3). It skips that to and from a model that it does not know, so a turn that is meant to fail goes between.
 */
const BRIDGE = 'harn-model-switch';

export interface Fallback {
  /** The model to go on with after one of Codex's turns, if any. `inCompaction` is whether it ended in one. */
  next(failure: Failure | undefined, inCompaction: boolean): string | undefined;
  /** Whether the running turn only serves to change the model. */
  isBridging(): boolean;
  /** What each turn must say once the other model has taken over, since the thread keeps it. */
  events(): VendorEvent[];
}

export function trackFallback({ model, fallbackModel }: TurnRequest): Fallback {
  let cause: Failure | undefined;
  let stage: 'first' | 'switched' | 'bridging' | 'bridged' = 'first';
  return {
    isBridging: () => stage === 'bridging',
    next(failure, inCompaction) {
      if (stage === 'bridging') {
        stage = 'bridged';
        return fallbackModel;
      }
      if (!fallbackModel || !failure || !UNAVAILABLE.includes(failure.code)) return undefined;
      if (stage === 'first') {
        [stage, cause] = ['switched', failure];
        return fallbackModel;
      }
      if (stage === 'bridged' || !inCompaction) return undefined;
      stage = 'bridging';
      return BRIDGE;
    },
    events() {
      if (!cause) return [];
      const message = `Codex used ${fallbackModel}, since ${model ?? 'the default model'} was unavailable: ${cause.message}`;
      return [
        { type: 'session', model: fallbackModel },
        { type: 'warning', message },
      ];
    },
  };
}
