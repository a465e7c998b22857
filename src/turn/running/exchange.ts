import { messageOf } from '../../base/errors/harn-error.js';
import { isObject, tryParse } from '../../base/text/json-object.js';
import { oneLine } from '../../base/text/plain.js';
import type { Control, Normalizer, Notice, Outcome, Step, VendorEvent } from '../../sdk/index.js';
import { stepSchema } from '../schemas.js';
import { createTally, type Totals } from './tally.js';

const MAX_NOISE = 4000;

export interface ExchangeEffects {
  /** Gives the events to report in place of one. */
  expand?(event: VendorEvent): VendorEvent[];
  emit(event: VendorEvent): void;
  /** Once the host stops a turn, only its own controls reach the vendor. So a prompt that waits is never sent. */
  isStopping?(): boolean;
  send(message: unknown): void;
  /** The normalizer has given an outcome. `broken` means that it threw, and can no longer be relied on. */
  concluded?(broken: boolean): void;
  output?(message: Record<string, unknown> | string): void;
}

/** A normalizer with what it has said so far. It does no I/O, so production and fixture replay share it. */
export interface Exchange {
  /** Takes one line of the vendor's stdout. */
  line(text: string): void;
  /** Returns whether anything was sent to the vendor. */
  control(control: Control): boolean;
  /** Adds a warning of the host's own. */
  warn(message: string): void;
  /** Adds an event of the host's own. */
  report(event: VendorEvent): void;
  notices(): Notice[];
  /** Tells the normalizer that the process has exited. */
  finish(exitCode: number | undefined, stderr: string): void;
  outcome(): Outcome | undefined;
  totals(): Totals;
  /** The end of what stdout held that was not JSON. */
  noise(): string;
}

export function createExchange(normalizer: Normalizer, effects: ExchangeEffects): Exchange {
  const tally = createTally();
  let outcome: Outcome | undefined;
  let broken = false;
  let noise = '';

  const emit = (given: VendorEvent): void => {
    for (const event of effects.expand?.(given) ?? [given]) {
      if (tally.add(event)) effects.emit(event);
    }
  };
  const advance = (next: () => Step | undefined, isControl = false): boolean => {
    if (broken) return false;
    let step: Step;
    try {
      const returned = next();
      if (!returned) return false;
      step = stepSchema.parse(returned);
    } catch (error) {
      broken = true;
      const message = `The adapter could not read the vendor's output: ${oneLine(messageOf(error))}`;
      step = { outcome: { error: { code: 'protocol', message } } };
    }
    if (step.outcome !== undefined) outcome = step.outcome ?? undefined;
    step.events?.forEach(emit);
    if (isControl || !effects.isStopping?.()) step.send?.forEach(effects.send);
    if (step.outcome) effects.concluded?.(broken);
    return Boolean(step.send?.length);
  };

  return {
    line(text) {
      const messages = normalizer.line ? undefined : parseLine(text);
      if (!messages && (normalizer.line || text.trim() !== '')) {
        noise = `${noise}${text.slice(-MAX_NOISE)}\n`.slice(-MAX_NOISE);
        effects.output?.(text);
        advance(() => normalizer.line?.(text));
      }
      for (const message of messages ?? []) {
        effects.output?.(message);
        advance(() => normalizer.receive?.(message));
      }
    },
    control: (control) => advance(() => normalizer.control?.(control), true),
    warn: (message) => emit({ type: 'warning', message }),
    report: emit,
    notices: tally.notices,
    finish(exitCode, stderr) {
      if (outcome) return;
      advance(() => {
        const last = normalizer.finish?.({ exitCode, stderr, noise });
        return { outcome: last, events: last?.events };
      });
    },
    outcome: () => outcome,
    totals: tally.totals,
    noise: () => noise,
  };
}

/** A line holds one object or, from a CLI in a verbose mode, an array of them. Anything else is noise. */
function parseLine(text: string): Record<string, unknown>[] | undefined {
  const json = text.trim();
  if (!/^(\{.*\}|\[.*\])$/s.test(json.slice(0, 1) + json.slice(-1))) return undefined;
  const items = [tryParse(json)].flat();
  return items.every(isObject) ? items : undefined;
}
