import type { AcpDialect, TurnRequest, VendorEvent } from '../../index.js';
import type { Update } from './messages.js';
import { optionFor } from './settings.js';
import type { Spend } from './spend.js';

export interface SessionNews {
  /** Takes an update that is about the session and not about one prompt, so that it may come at any time. */
  read(update: Update): VendorEvent[];
  /** Notes what the events say of the model and the context, and adds a warning for an unexpected model. */
  review(events: VendorEvent[]): VendorEvent[];
  model(): string | undefined;
  /** Whether the context window was last seen to be nearly full. */
  isContextFull(): boolean;
}

const PHASES = { in_progress: 'started', completed: 'completed' } as const;

export const plainModel = (given: string | undefined, dialect: AcpDialect): string | undefined =>
  given && (dialect.model?.(given) ?? given);

export function trackSessionNews(request: TurnRequest, spend: Spend, dialect: AcpDialect): SessionNews {
  let model: string | undefined;
  let fullness = 0;
  let phase: string | undefined;
  const warning = (message: string): VendorEvent[] => [{ type: 'warning', message }];

  return {
    read(update) {
      switch (update.sessionUpdate) {
        case 'usage_update': {
          const { used, size, cost } = update;
          if (cost) spend.priced(cost);
          return used && size ? [{ type: 'context', usedTokens: used, windowTokens: size }] : [];
        }
        case 'config_option_update': {
          const now = plainModel(optionFor('model', update.configOptions)?.currentValue, dialect);
          if (!now || !model || now === model) return [];
          const changed = request.model
            ? []
            : warning(`The agent changed its model from ${model} to ${now}.`);
          return [{ type: 'session', model: now }, ...changed];
        }
        case 'notice':
          return update.severity === 'info'
            ? []
            : warning([update.title, update.description].filter(Boolean).join(': '));
        case 'compaction_update': {
          const { status, error } = update;
          if (status === 'in_progress' || status === 'completed')
            return [{ type: 'compaction', phase: PHASES[status] }];
          return status === 'failed' ? warning(`The agent could not compact. ${error ?? ''}`.trim()) : [];
        }
        default:
          return [];
      }
    },
    review: (events) =>
      events.flatMap((event): VendorEvent[] => {
        if (event.type === 'context') fullness = event.usedTokens / event.windowTokens;
        if (event.type === 'compaction') {
          // An update may be sent again, and a dialect may tell of the same compaction.
          if (event.phase === phase) return [];
          phase = event.phase;
        }
        if (event.type !== 'session' || !event.model) return [event];
        model = event.model;
        const isOther = request.model && model !== request.model;
        return [event, ...(isOther ? warning(`The agent used ${model}, not ${request.model}.`) : [])];
      }),
    model: () => model,
    isContextFull: () => fullness >= 0.9,
  };
}
