import type { Adapter, Invocation, TurnRequest, TurnResult, VendorEvent } from '../sdk/index.js';
import { STANDARD_HOST } from './host.js';
import { planTurn } from './prepare.js';
import { approvalControl, decideByRule } from './running/approvals.js';
import { conclude } from './running/conclude.js';
import { createExchange } from './running/exchange.js';

export interface Replay {
  invocation: Invocation;
  /** What the normalizer would have written to the CLI. */
  sent: unknown[];
  events: VendorEvent[];
  result: TurnResult;
}

/** A replay depends on its request alone, and the bench's probes and the adapter's digest ask for the same ones. */
const replays = new WeakMap<Adapter, Map<string, Replay>>();

/** Plays the adapter's fixture through its production planner and normalizer, with `changes` to the request. */
export function replayFixture(adapter: Adapter, changes: Partial<TurnRequest> = {}): Replay {
  const request = { ...adapter.fixture.request, cwd: STANDARD_HOST.cwd, ...changes };
  const key = JSON.stringify(request);
  const known = replays.get(adapter) ?? new Map<string, Replay>();
  const replay = known.get(key) ?? play(adapter, request);
  replays.set(adapter, known.set(key, replay));
  return replay;
}

function play(adapter: Adapter, request: TurnRequest): Replay {
  const { fixture } = adapter;
  const { invocation, normalizer } = planTurn(adapter, request, STANDARD_HOST);
  const sent: unknown[] = [];
  const events: VendorEvent[] = [];
  const exchange = createExchange(normalizer, {
    send: (message) => void sent.push(message),
    emit(event) {
      events.push(event);
      if (event.type !== 'approval_request') return;
      const decision = decideByRule(request, event, STANDARD_HOST) ?? { allowed: false, by: 'default' };
      exchange.control(approvalControl(event.id, decision));
    },
  });
  for (const control of fixture.controls ?? []) exchange.control(control);
  for (const item of fixture.output) exchange.line(typeof item === 'string' ? item : JSON.stringify(item));
  const result = conclude(adapter.profile, exchange, { exitCode: 0, stderr: '', durationMs: 0 });
  return { invocation, sent, events, result };
}
