import { randomBytes } from 'node:crypto';
import type { ApprovalRequest, TurnEvent } from '../../sdk/index.js';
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
export function createConversations(onEndless: () => void, offersNoTools: boolean): Conversations {
  const tools = new Map<string, NonNullable<CallResult['tool']>>();
  const asked: ApprovalRequest[] = [];
  const awaited = new Set<{
    accepts(request: ModelRequest): boolean;
    take(request?: ModelRequest): Promise<Reply>;
  }>();
  const words: string[] = [];
  let lateRequests: number | undefined;
  let isOver = false;

  function open(): Conversation {
    const [word, parents] = [nonce(), words.slice(0, 1)];
    words.push(word);
    let reply = (_: Reply): void => {};
    let isFinished = false;
    let seen = 0;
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
        const askedBefore = asked.length;
        const resultOf = (
          { results }: ModelRequest,
          { id, name }: (typeof made)[number],
        ): string | undefined =>
          (
            results.findLast(({ callId }) => callId.endsWith(id)) ??
            // Where a call has no id, its result bears the tool's name, or an id that the CLI made from that.
            results.slice(seen).find(({ callId }) => callId === name || callId.startsWith(`${name}_`))
          )?.text;
        const answered = next((request) => made.every((call) => resultOf(request, call) !== undefined));
        reply({ call: made });
        const request = await answered;
        if (!request) return undefined;
        const results = made.map((call) => ({
          text: resultOf(request, call) ?? '',
          tool: tools.get(call.id),
        }));
        seen = request.results.length;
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
      const taker = [...awaited].find(({ accepts }) => accepts(request));
      return taker && awaited.delete(taker) ? taker.take(request) : DONE;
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
