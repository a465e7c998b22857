import type { VendorEvent } from '../../../sdk/index.js';

/** One thread's model rounds. */
export interface Rounds {
  /** The current reply has shown words, or a tool call. */
  saw(what: 'spoke' | 'called'): void;
  /** The reply's tokens have come, which they do once its tools have run. */
  close(): VendorEvent[];
  /** Whether anything shows that the model has replied. */
  replied(): boolean;
}

export function countRounds(): Rounds {
  /** A resumed thread can hide a tool call, so silence counts as one. */
  let reply = { spoke: false, called: false };
  let uncounted = false;
  let replied = false;
  return {
    replied: () => replied,
    saw(what) {
      reply[what] = replied = true;
    },
    close() {
      // A reply that seemed final and was not is counted late.
      const events: VendorEvent[] = uncounted ? [{ type: 'round' }] : [];
      uncounted = reply.spoke && !reply.called;
      reply = { spoke: false, called: false };
      replied = true;
      return uncounted ? events : [...events, { type: 'round' }];
    },
  };
}
