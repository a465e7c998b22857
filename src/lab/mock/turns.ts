import { randomBytes } from 'node:crypto';
import type { Redirect, ToolCall } from '../../sdk/index.js';
import type { ModelRequest } from '../model/script.js';
import type { ToolResult } from '../model/wire/request.js';
import type { RunningStep } from './calls.js';
import type { Chooser, Chosen } from './choose.js';
import type { MockRequest } from './types.js';

/** How far a turn has come. `steps` are those that are left. */
export interface Position extends Chosen {
  prompt: string;
  results: string[];
  /** The step that still waits for a result. */
  running?: RunningStep;
  /** A further call of that step, which is due before any other. */
  due?: { call: ToolCall; running: RunningStep };
}

/**
 * The turns of one CLI. A request that bears the result of a call carries on the turn that made the call, so
 * conversations can run side by side, resume and repeat. Any other starts a turn.
 */
export interface Turns {
  /** Hands a result to the step that waits for it, and gives the turn that it belongs to. */
  settle(result: ToolResult, request: ModelRequest): Position | undefined;
  /** The turn that is to answer, if a reply matches. For a new one, `seen` gets the whole prompt. */
  locate(request: ModelRequest, seen: MockRequest, current?: Position): Promise<Position | undefined>;
  /** Gives the call an id, whose result leads to `next`. */
  makeCall(call: ToolCall, next: Position, request: ModelRequest): ToolCall & { id: string };
  /** By prompt: turns whose first request got an error that is not their end. */
  interrupted: Map<string, Position>;
  /** By prompt: the latest turn that has ended. */
  ended: Map<string, Position>;
  /** Subagents that have steps of their own. */
  subagents: { reply: Chosen; step: RunningStep }[];
}

export function trackTurns(chooser: Chooser, redirect: Redirect): Turns {
  /** Where each call leads: by its id and, for a CLI that changes ids, by its place in the turn. */
  const afterCall = new Map<string, Position[]>();
  const [interrupted, ended] = [new Map<string, Position>(), new Map<string, Position>()];
  const subagents: Turns['subagents'] = [];
  const placeOf = ({ prompt, resultsSincePrompt }: ModelRequest, more = 0): string =>
    `${resultsSincePrompt + more} ${prompt}`;

  function settle(result: ToolResult, request: ModelRequest): Position | undefined {
    const candidates = afterCall.get(result.callId.slice(-16)) ?? afterCall.get(placeOf(request));
    const position = candidates?.findLast(({ running }) => running) ?? candidates?.at(-1);
    const running = position?.running;
    if (!running) return position;
    const next = running.take(result, request);
    const change =
      typeof next === 'string' ? { results: [...position.results, next] } : { due: { call: next, running } };
    return Object.assign(position, change, { running: undefined });
  }

  async function locate(
    request: ModelRequest,
    seen: MockRequest,
    current?: Position,
  ): Promise<Position | undefined> {
    const { hasPrompt, asides } = request.latest;
    const added = asides.flatMap((aside) => redirect.promptIn?.(aside) ?? []);
    const text = [...(hasPrompt ? [request.prompt] : []), ...added].join('\n');
    const start = (chosen?: Chosen): Position | undefined =>
      chosen && { ...chosen, prompt: seen.prompt, results: [] };
    if (current && !hasPrompt) {
      // What a hook sends back within a turn ends that turn's steps only if a reply is waiting for it.
      const asked = { ...seen, prompt: text, results: [] };
      const other = text && !current.due && (await chooser.choose(asked, current.index));
      if (other) Object.assign(current, { more: undefined, ...other, prompt: text, results: [] });
      else if (current.more && current.steps.length === 0 && !current.due) {
        const { prompt, results, index: reply } = current;
        current.steps = [(await current.more({ ...seen, prompt, results, reply })) ?? []].flat();
      }
      return current;
    }
    seen.prompt = text || request.prompt;
    // With nothing new in it, the request is a CLI's own nudge.
    const known = interrupted.get(seen.prompt) ?? (text ? undefined : ended.get(request.prompt));
    interrupted.delete(seen.prompt);
    if (known) return known;
    return start(
      subagents.find(({ step }) => step.claim(seen.prompt))?.reply ?? (await chooser.choose(seen)),
    );
  }

  function makeCall(call: ToolCall, next: Position, request: ModelRequest): ToolCall & { id: string } {
    const id = randomBytes(8).toString('hex');
    for (const key of [id, placeOf(request, 1)]) afterCall.set(key, [...(afterCall.get(key) ?? []), next]);
    return { ...call, id };
  }

  return { settle, locate, makeCall, interrupted, ended, subagents };
}
