import { randomBytes } from 'node:crypto';
import type { ApprovalRequest, Guardrails, ToolCall, TurnEvent } from '../../sdk/index.js';
import { nonce } from '../model/nonce.js';
import type { ModelRequest, ModelScript, Reply } from '../model/script.js';
import type { CallResult, RunningCli } from './testbed.js';

/** The scripted model for one agent, as a sequence of calls. */
export interface Conversation extends Pick<RunningCli, 'call'> {
  prompt: string;
  /** The first request, or nothing if the turn ended without one. */
  opening: Promise<ModelRequest | undefined>;
  /** Gives the last answer. */
  finish(): void;
}

/** The conversations of one process: the turn's own, and then its subagents'. */
export interface Conversations {
  open(): Conversation;
  script: ModelScript;
  onEvent(event: TurnEvent): void;
  /** The turn is over. */
  close(): void;
}

export const LAST_ANSWER = 'Done.';
const DONE: Reply = { text: LAST_ANSWER };
/** A Stop hook that is never satisfied would keep the turn going. */
const MAX_LATE_REQUESTS = 4;

/** A request with the prompt and no tools is taken for an aside, such as for a title, unless the CLI `offersNoTools`. */
export function createConversations(
  onEndless: () => void,
  offersNoTools: boolean,
  { deniedBy, asUsed }: Guardrails = {},
): Conversations {
  const tools = new Map<string, NonNullable<CallResult['tool']>>();
  const judge = asUsed?.judge;
  const asked: ApprovalRequest[] = [];
  const awaited = new Set<{
    accepts(request: ModelRequest): boolean;
    take(request?: ModelRequest): Promise<Reply>;
  }>();
  const words: string[] = [];
  const asides: string[] = [];
  let lateRequests: number | undefined;
  let isOver = false;

  function open(): Conversation {
    const [word, parents] = [nonce(), words.slice(0, 1)];
    words.push(word);
    let reply = (_: Reply): void => {};
    let isFinished = false;
    const next = (accepts: (request: ModelRequest) => boolean): Promise<ModelRequest | undefined> =>
      new Promise((resolve) => {
        const take = (request?: ModelRequest): Promise<Reply> =>
          new Promise((answer) => {
            reply = answer;
            if (isFinished) answer(DONE);
            resolve(request);
          });
        if (isOver) resolve(undefined);
        else awaited.add({ accepts, take });
      });
    return {
      prompt: `Say hello to ${word}.`,
      opening: next(
        ({ tools, holds }) => (offersNoTools || tools.length > 0) && holds(word) && !parents.some(holds),
      ),
      async call(calls) {
        const made = calls.map((call) => ({ ...call, id: randomBytes(8).toString('hex') }));
        // The CLI's report of a call can come after its next request, so the record is filled in as that arrives.
        for (const { id, name } of made) tools.set(id, { id, name, kind: 'other', status: 'running' });
        const [askedBefore, asidesBefore] = [asked.length, asides.length];
        const resultOf = ({ results }: ModelRequest, { id }: (typeof made)[number]): string | undefined =>
          results.findLast(({ callId }) => callId.endsWith(id))?.text;
        const answered = next((request) => made.every((call) => resultOf(request, call) !== undefined));
        reply({ call: made });
        const request = await answered;
        if (!request) return undefined;
        const texts = made.map((call) => resultOf(request, call) ?? '');
        const judged = asides.splice(asidesBefore).flatMap((aside) => {
          const question = judge?.question.exec(aside)?.[0];
          return question
            ? made.flatMap((call, at) => (judge?.isAbout(question, call) ? at : []))
            : subjectOf(aside, made, texts);
        });
        const results = made.map(({ id, input }, at): CallResult => {
          const [text = '', reported] = [texts[at], tools.get(id)];
          const by = deniedBy?.(text);
          const tool = reported && by ? { ...reported, status: 'denied' as const, deniedBy: by } : reported;
          return { id, input, text, tool, judged: judged.includes(at) };
        });
        return { results, asked: asked.slice(askedBefore) };
      },
      finish() {
        isFinished = true;
        if (parents.length === 0) lateRequests ??= 0;
        reply(DONE);
      },
    };
  }

  return {
    open,
    // Any other request, such as a hook's, is given text and never a call.
    script(request) {
      if (lateRequests !== undefined && ++lateRequests > MAX_LATE_REQUESTS) onEndless();
      // A question about a subagent's start holds its prompt, and must not pass for its first request.
      if (judge?.question.test(JSON.stringify(request.body))) {
        asides.push(JSON.stringify(request.body));
        return { text: judge.approval };
      }
      const taker = [...awaited].find(({ accepts }) => accepts(request));
      if (taker && awaited.delete(taker)) return taker.take(request);
      // A CLI may ask a subagent again that ended with text, and not with its tool for that.
      const isOfSubagent = request.tools.length > 0 && words.findIndex(request.holds) > 0;
      if (!isOfSubagent) asides.push(JSON.stringify(request.body));
      return DONE;
    },
    onEvent(event) {
      if (event.type === 'approval_request') asked.push(event);
      if (event.type === 'tool')
        tools.set(event.id.slice(-16), Object.assign(tools.get(event.id.slice(-16)) ?? {}, event));
    },
    close() {
      isOver = true;
      for (const { take } of awaited) void take();
    },
  };
}

/**
 * Which call a request of the CLI's own asks a model about, or -1. Such a request may tell the whole conversation, and
 * ends with the call in question. One that holds the call's result came too late to decide.
 */
export function subjectOf(aside: string, calls: readonly ToolCall[], results: readonly string[]): number {
  // The text may be quoted as JSON several times over.
  const bare = (text: string): string => text.replace(/\\+[nt]?/g, '');
  const whole = bare(aside);
  const found = calls.map(({ input }, at) => {
    const [first = ''] =
      typeof input === 'string' ? [input] : Object.values(input).filter((value) => typeof value === 'string');
    const text = bare(JSON.stringify(first).slice(1, -1));
    const start = text ? whole.lastIndexOf(text) : -1;
    return { at, end: start < 0 ? -1 : start + text.length, length: text.length };
  });
  const [last] = found.filter(({ end }) => end >= 0).sort((a, b) => b.end - a.end || b.length - a.length);
  const result = bare(JSON.stringify(results[last?.at ?? -1] ?? '').slice(1, -1));
  return !last || (result.length > 20 && whole.slice(last.end).includes(result)) ? -1 : last.at;
}
