import { randomBytes } from 'node:crypto';
import { messageOf } from '../../base/errors/harn-error.js';
import { oneLine } from '../../base/text/plain.js';
import type { Host, Redirect, ToolCall } from '../../sdk/index.js';
import type { ModelRequest, ModelScript, Reply } from '../model/script.js';
import type { ToolResult } from '../model/wire/request.js';
import { answerRound } from './answer.js';
import type { RunningStep } from './calls.js';
import type { Chooser, Chosen } from './choose.js';
import { nextRound } from './steps.js';
import type { MockRecord, MockRequest, MockStep } from './types.js';

export interface ReplyOptions {
  adapter: string;
  redirect: Redirect;
  chooser: Chooser;
  /** The files as the CLI sees them. Relative paths start in its `cwd`, unless a request tells the CLI's own folder. */
  host: Host;
  record: MockRecord;
  onRequest(request: MockRequest): void;
}

/** How far a turn has come. `steps` are those that are left. */
interface Position extends Chosen {
  prompt: string;
  results: string[];
  /** The step that still waits for a result. */
  running?: RunningStep;
  /** A further call of that step, which is due before any other. */
  due?: { call: ToolCall; running: RunningStep };
}

/**
 * The model for one vendor's CLI. A request that bears the result of a call carries on the turn that made the call, so
 * conversations can run side by side, resume and repeat. Any other starts a turn.
 */
export function scriptOfReplies(options: ReplyOptions): ModelScript {
  const { adapter, redirect, chooser, record } = options;
  /** Where each call leads: by its id and, for a CLI that changes ids, by its place in the turn. */
  const afterCall = new Map<string, Position[]>();
  /** By prompt: turns whose first request got an error that is not their end, and the latest that has ended. */
  const [interrupted, ended] = [new Map<string, Position>(), new Map<string, Position>()];
  /** Subagents that have steps of their own. */
  const subagents: { reply: Chosen; step: RunningStep }[] = [];
  const spentErrors = new WeakMap<MockStep, Set<string>>();

  /** A CLI may repeat a refused request several times before it gives up, so each problem is recorded only once. */
  const note = (problem: string): void =>
    void (record.problems.includes(problem) || record.problems.push(problem));
  const refusal = (message: string): Reply => ({ status: 400, message: `harn mock: ${message}` });
  const placeOf = ({ prompt, resultsSincePrompt }: ModelRequest, more = 0): string =>
    `${resultsSincePrompt + more} ${prompt}`;

  /** Hands a result to the step that waits for it, and gives the turn that it belongs to. */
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

  async function play(position: Position, request: ModelRequest): Promise<Reply> {
    const { prompt, index, due } = position;
    if (due)
      return { call: makeCall(due.call, { ...position, due: undefined, running: due.running }, request) };
    const [round, steps] = nextRound(position.steps, (step) => spentErrors.get(step)?.has(prompt) === true);
    const last = round.at(-1) ?? {};
    if (last.error && steps.length > 0) {
      spentErrors.set(last, new Set(spentErrors.get(last)).add(prompt));
      if (position.results.length === 0) interrupted.set(prompt, position);
    }
    const host = { ...options.host, cwd: captured(request.body, redirect.workingFolder) ?? options.host.cwd };
    const answer = await answerRound(round, { adapter, redirect, record, host, request });
    if ('failure' in answer) return answer.failure;
    if ('problem' in answer) {
      note(answer.problem);
      return refusal(answer.problem);
    }
    const { call, running, ...said } = answer;
    if (running && last.agent?.steps)
      subagents.push({ reply: { index, steps: last.agent.steps }, step: running });
    if (!call) ended.set(request.prompt, { ...position, steps: round });
    const more = running && position.more;
    return { ...said, call: call && makeCall(call, { ...position, steps, running, more }, request) };
  }

  return async (request) => {
    const { model, prompt, system, body, wire } = request;
    const current = request.latest.results.map((result) => settle(result, request)).at(-1);
    const side = [system, prompt].some((text) => redirect.sideRequest?.test(text));
    const tools = request.tools.map(({ name }) => name);
    const seen: MockRequest = { adapter, model, prompt, system, tools, results: [], side, body };
    const rejection = wire.schemas(body).flatMap((sent) => wire.rejects?.(sent) ?? [])[0];
    let position: Position | undefined;
    try {
      position = side || rejection ? undefined : await locate(request, seen, current);
    } catch (error) {
      note(`A reply's function failed: ${messageOf(error)}`);
      return refusal(messageOf(error));
    } finally {
      const { prompt = seen.prompt, results = [], index } = position ?? {};
      options.onRequest({ ...seen, prompt, results, reply: index });
    }
    if (rejection) {
      note(`The service would reject a request of ${adapter}: ${oneLine(rejection.message, 400)}`);
      return { status: 400, ...rejection };
    }
    if (side) return { text: 'A scripted conversation.' };
    if (position) return play(position, request);
    if (!record.unmatched.some((known) => known.adapter === adapter && known.prompt === seen.prompt))
      record.unmatched.push({ adapter, prompt: seen.prompt });
    return refusal(`no reply matches the prompt "${oneLine(seen.prompt, 200)}".`);
  };
}

/** The last capture in any text of a request, since a resumed conversation may have moved. */
function captured(value: unknown, pattern?: RegExp): string | undefined {
  if (typeof value === 'string') return pattern?.exec(value)?.[1];
  if (typeof value !== 'object' || value === null) return undefined;
  return Object.values(value)
    .map((child) => captured(child, pattern))
    .findLast(Boolean);
}
