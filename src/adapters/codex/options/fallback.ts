import type { Failure, TurnErrorCode, TurnRequest, VendorEvent } from '../../../sdk/index.js';

/** The failures that another model may not share. */
const UNAVAILABLE: readonly TurnErrorCode[] = ['model_not_found', 'upstream', 'rate_limit'];

export interface Fallback {
  /** Whether to go on with the other model after this failure. True once at most. */
  takesOver(failure: Failure): boolean;
  /** What each turn must say once it has taken over, since the thread keeps the model. */
  events(): VendorEvent[];
}

export function trackFallback({ model, fallbackModel }: TurnRequest): Fallback {
  let cause: Failure | undefined;
  return {
    takesOver(failure) {
      if (cause || !fallbackModel || !UNAVAILABLE.includes(failure.code)) return false;
      cause = failure;
      return true;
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
