import { messageOf } from '../../base/errors/harn-error.js';
import { oneLine } from '../../base/text/plain.js';
import type { Host, Redirect } from '../../sdk/index.js';
import type { ModelRequest, ModelScript, Reply } from '../model/script.js';
import { answerRound } from './answer.js';
import type { Chooser } from './choose.js';
import { nextRound } from './steps.js';
import { type Position, trackTurns } from './turns.js';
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

/** The model for one vendor's CLI. */
export function scriptOfReplies(options: ReplyOptions): ModelScript {
  const { adapter, redirect, chooser, record } = options;
  const turns = trackTurns(chooser, redirect);
  const spentErrors = new WeakMap<MockStep, Set<string>>();

  /** A CLI may repeat a refused request several times before it gives up, so each problem is recorded only once. */
  const note = (problem: string): void =>
    void (record.problems.includes(problem) || record.problems.push(problem));
  const refusal = (message: string): Reply => ({ status: 400, message: `harn mock: ${message}` });

  async function play(position: Position, request: ModelRequest): Promise<Reply> {
    const { prompt, index, due } = position;
    if (due)
      return {
        call: turns.makeCall(due.call, { ...position, due: undefined, running: due.running }, request),
      };
    const [round, steps] = nextRound(position.steps, (step) => spentErrors.get(step)?.has(prompt) === true);
    const last = round.at(-1) ?? {};
    if (last.error && steps.length > 0) {
      spentErrors.set(last, new Set(spentErrors.get(last)).add(prompt));
      if (position.results.length === 0) turns.interrupted.set(prompt, position);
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
      turns.subagents.push({ reply: { index, steps: last.agent.steps }, step: running });
    if (!call) turns.ended.set(request.prompt, { ...position, steps: round });
    const more = running && position.more;
    return { ...said, call: call && turns.makeCall(call, { ...position, steps, running, more }, request) };
  }

  return async (request) => {
    const { model, prompt, system, body, wire } = request;
    const current = request.latest.results.map((result) => turns.settle(result, request)).at(-1);
    const side = [system, prompt].some((text) => redirect.sideRequest?.test(text));
    const tools = request.tools.map(({ name }) => name);
    const seen: MockRequest = { adapter, model, prompt, system, tools, results: [], side, body };
    const rejection = (redirect.callsProtocolOwner ? wire.schemas(body) : []).flatMap(
      (sent) => wire.rejects?.(sent) ?? [],
    )[0];
    let position: Position | undefined;
    try {
      position = side || rejection ? undefined : await turns.locate(request, seen, current);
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
