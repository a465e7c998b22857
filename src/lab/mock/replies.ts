import { setTimeout as sleep } from 'node:timers/promises';
import { oneLine } from '../../base/text/plain.js';
import type { Redirect } from '../../sdk/index.js';
import type { ModelRequest, ModelScript, Reply } from '../model/script.js';
import { conditionOf, occursIn } from './pattern.js';
import { innerReplies, type Round, roundsOf, usageOf } from './steps.js';
import type { MockRecord, MockReply, MockRequest, MockStep, MockToolCall } from './types.js';

export interface ReplyOptions {
  adapter: string;
  redirect: Redirect;
  replies: readonly MockReply[];
  /** Where relative paths start, unless a request tells the CLI's own folder. */
  cwd: string;
  record: MockRecord;
  onRequest(request: MockRequest): void;
}

/** A CLI may repeat a refused request several times before it gives up, so each fault is recorded only once. */
const refusal = (message: string): Reply => ({ status: 400, message: `harn mock: ${message}` });

/** A CLI may take a 429 for final unless it says when to try again, as a real provider's does. */
const failure = (error: { status: number; message?: string }): Reply =>
  error.status === 429 ? { ...error, headers: { 'retry-after': '1' } } : error;

/**
 * The model for one vendor's CLI. A request itself shows how far its turn has come, by the tool results since its
 * prompt, so conversations can run side by side, resume and repeat. Only spent errors are remembered.
 */
export function scriptOfReplies(options: ReplyOptions): ModelScript {
  const { adapter, redirect, cwd, record } = options;
  const replies = [
    ...options.replies.flatMap(({ steps }, index) => innerReplies(steps, index)),
    ...options.replies.map((reply, index) => ({ ...reply, index })),
  ];
  const spentErrors = new Map<string, number>();
  const awaited = new Map<string, MockToolCall[]>();
  const placeOf = (prompt: string, round: number): string => `${round} ${prompt}`;

  /** What is left of a round, up to its next error. A failed request comes again unchanged, and must then get further. */
  function dueSteps(round: MockStep[], place: string): MockStep[] {
    const from = spentErrors.get(place) ?? 0;
    const at = round.findIndex(({ error }, index) => index >= from && error !== undefined);
    if (at === -1) return round.slice(from);
    if (at < round.length - 1) spentErrors.set(place, at + 1);
    return round.slice(from, at + 1);
  }

  function answer(steps: MockStep[], { attempt, call, isSequel }: Round, request: ModelRequest): Reply {
    const last = steps.at(-1) ?? {};
    if (last.error) return failure(typeof last.error === 'number' ? { status: last.error } : last.error);
    const text = steps.flatMap(({ say }) => say ?? []).map((said, at) => (at > 0 ? `\n${said}` : said));
    const usage = usageOf(steps);
    if (last.json) {
      const call = redirect.structured?.(last.json);
      const offered = request.tools.some(({ name }) => name === call?.name);
      return offered ? { text, call, usage } : { text: JSON.stringify(last.json), usage };
    }
    if (!attempt) return { text: text.length > 0 ? text : 'Done.', usage };
    if (isSequel) return { call };

    const { kind: step, subject: target } = attempt;
    if (!call) {
      const why =
        step === 'skill' && redirect.skill
          ? 'CLI lists no such skill'
          : `adapter does not describe ${step} calls`;
      const problem = `The step "${step}: ${target}" cannot be played: the ${adapter} ${why}.`;
      if (!record.problems.includes(problem)) record.problems.push(problem);
      return refusal(problem);
    }
    const made = { adapter, step, target };
    const next = placeOf(request.prompt, request.resultsSincePrompt + 1);
    record.toolCalls.push(made);
    awaited.set(next, [...(awaited.get(next) ?? []), made]);
    return { text, call, usage };
  }

  return async (request) => {
    const { model, prompt, system, body, resultsSincePrompt } = request;
    const side = [system, prompt].some((text) => redirect.sideRequest?.test(text));
    const reply = side ? undefined : replies.find(({ when }) => occursIn(prompt, conditionOf(when).prompt));
    const results = request.results.slice(request.toolResults - resultsSincePrompt).map(({ text }) => text);
    const tools = request.tools.map(({ name }) => name);
    options.onRequest({
      adapter,
      model,
      prompt,
      system,
      tools,
      results,
      reply: reply?.index,
      side,
      body,
    });
    if (side) return { text: 'A scripted conversation.' };

    if (!reply) {
      if (!record.unmatched.some((known) => known.adapter === adapter && known.prompt === prompt))
        record.unmatched.push({ adapter, prompt });
      return refusal(`no reply matches the prompt "${oneLine(prompt, 200)}".`);
    }
    const place = placeOf(prompt, resultsSincePrompt);
    const answered = awaited.get(place)?.shift();
    if (answered) answered.result = results.at(-1);
    const rounds = roundsOf(reply.steps, redirect, captured(body, redirect.workingFolder) ?? cwd, system);
    const round = rounds[resultsSincePrompt] ?? { steps: [] };
    const steps = dueSteps(round.steps, place);
    for (const { delay } of steps) if (delay) await sleep(delay, undefined, { ref: false });
    return answer(steps, round, request);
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
