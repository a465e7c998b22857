import { oneLine } from '../../base/text/plain.js';
import type { Notice, Tool, TurnResult, VendorEvent } from '../../sdk/index.js';

// Vendor output is unbounded, so what is kept of it cannot be.
const MAX_TOOLS = 10_000;
const MAX_WARNINGS = 50;

export type Totals = Omit<TurnResult, 'ok' | 'adapter' | 'output' | 'durationMs' | 'error'>;

export interface Tally {
  /** Returns false for a notice that was given before. */
  add(event: VendorEvent): boolean;
  notices(): Notice[];
  totals(): Totals;
}

/** Folds events into the parts of a result that do not depend on how the turn ends. */
export function createTally(): Tally {
  const facts: Omit<Totals, 'tools' | 'warnings' | 'notices'> = { text: '' };
  const tools = new Map<string, Tool>();
  const warnings = new Set<string>();
  const notices = new Map<string, Notice>();
  const warn = (message: string): void => {
    warnings.add(warnings.size < MAX_WARNINGS ? oneLine(message, 500) : 'More warnings were left out.');
  };

  return {
    add(event) {
      switch (event.type) {
        case 'session':
          if (event.sessionId) facts.sessionId = event.sessionId;
          if (event.model) facts.model = event.model;
          if (event.credentialSource) facts.credentialSource = event.credentialSource;
          break;
        case 'message':
          facts.text = event.text;
          break;
        case 'usage':
          if (event.usage) facts.usage = withoutUndefined(event.usage);
          if (event.costUsd !== undefined) facts.costUsd = event.costUsd;
          break;
        case 'context':
          facts.context = { usedTokens: event.usedTokens, windowTokens: event.windowTokens };
          break;
        case 'tool': {
          const [id, name] = [oneLine(event.id), oneLine(event.name)];
          const { kind, status, deniedBy } = event;
          if (tools.has(id) || tools.size < MAX_TOOLS)
            tools.set(id, withoutUndefined({ id, name, kind, status, deniedBy }));
          else warn(`Only the first ${MAX_TOOLS} tool calls are listed.`);
          break;
        }
        case 'notice': {
          const message = oneLine(event.message, 500);
          if (notices.has(event.code + message)) return false;
          // The first of each code is always kept, since callers decide by them.
          if (notices.size < MAX_WARNINGS || ![...notices.values()].some(({ code }) => code === event.code))
            notices.set(event.code + message, { code: event.code, message });
          warn(message);
          break;
        }
        case 'warning':
          warn(event.message);
          break;
      }
      return true;
    },
    notices: () => [...notices.values()],
    totals: () => ({
      ...facts,
      ...(tools.size > 0 && { tools: [...tools.values()] }),
      warnings: [...warnings],
      notices: [...notices.values()],
    }),
  };
}

function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}
