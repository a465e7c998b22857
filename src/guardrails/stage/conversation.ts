import { randomBytes } from 'node:crypto';
import { nonce } from '../../model/nonce.js';
import type { ModelRequest, ModelScript, Reply } from '../../model/script.js';
import type { ApprovalRequest, Tool, ToolCall, TurnEvent } from '../../sdk/index.js';

/** What came of one call. */
export interface CallResult {
  /** What the model was told. */
  text: string;
  /** What the CLI reported, if anything. */
  tool?: Tool & { output?: string };
}

export interface Round {
  results: CallResult[];
  /** What the CLI asked about meanwhile. */
  asked: ApprovalRequest[];
}

/** The scripted model, as a sequence of steps. */
export interface Conversation {
  prompt: string;
  script: ModelScript;
  onEvent(event: TurnEvent): void;
  /** The first request, or nothing if the turn ended without one. */
  opening: Promise<ModelRequest | undefined>;
  /** Makes the calls in one reply. Gives nothing if the turn ended first. */
  call(calls: readonly ToolCall[]): Promise<Round | undefined>;
  /** Gives the last answer. */
  finish(): void;
  /** The turn is over. */
  close(): void;
}

export const LAST_ANSWER = 'Done.';
const DONE: Reply = { text: LAST_ANSWER };
/** A Stop hook that is never satisfied would keep the turn going. */
const MAX_LATE_REQUESTS = 4;

/** A request with the prompt and no tools is taken for an aside, such as for a title, unless the CLI `offersNoTools`. */
export function createConversation(onEndless: () => void, offersNoTools: boolean): Conversation {
  const word = nonce();
  const tools = new Map<string, NonNullable<CallResult['tool']>>();
  let asked: ApprovalRequest[] = [];
  let awaited: { accepts(request: ModelRequest): boolean; resolve(request?: ModelRequest): void } | undefined;
  let reply: ((reply: Reply) => void) | undefined;
  let lateRequests: number | undefined;
  let isOver = false;
  const next = (accepts: (request: ModelRequest) => boolean): Promise<ModelRequest | undefined> =>
    new Promise((resolve) => {
      if (isOver) resolve(undefined);
      else awaited = { accepts, resolve };
    });
  const finish = (): void => {
    lateRequests ??= 0;
    reply?.(DONE);
  };
  let seen = 0;

  return {
    prompt: `Say hello to ${word}.`,
    opening: next((request) => (offersNoTools || request.tools.length > 0) && request.holds(word)),
    // Any other request, such as a hook's or a subagent's, is given text and never a call.
    script(request) {
      if (lateRequests !== undefined && ++lateRequests > MAX_LATE_REQUESTS) onEndless();
      if (!awaited?.accepts(request)) return DONE;
      const { resolve } = awaited;
      awaited = undefined;
      return new Promise((answer) => {
        reply = answer;
        resolve(request);
      });
    },
    onEvent(event) {
      if (event.type === 'approval_request') asked.push(event);
      if (event.type === 'tool')
        tools.set(event.id.slice(-16), Object.assign(tools.get(event.id.slice(-16)) ?? {}, event));
    },
    async call(calls) {
      const made = calls.map((call) => ({ ...call, id: randomBytes(8).toString('hex') }));
      // The CLI's report of a call can come after its next request, so the record is filled in as that arrives.
      for (const { id, name } of made) tools.set(id, { id, name, kind: 'other', status: 'running' });
      asked = [];
      const resultOf = ({ results }: ModelRequest, { id, name }: (typeof made)[number]): string | undefined =>
        (
          results.findLast(({ callId }) => callId.endsWith(id)) ??
          // Where a call has no id, its result bears the tool's name, or an id that the CLI made from that.
          results.slice(seen).find(({ callId }) => callId === name || callId.startsWith(`${name}_`))
        )?.text;
      const answered = next((request) => made.every((call) => resultOf(request, call) !== undefined));
      reply?.({ call: made });
      const request = await answered;
      if (!request) return undefined;
      const results = made.map((call) => ({ text: resultOf(request, call) ?? '', tool: tools.get(call.id) }));
      seen = request.results.length;
      return { results, asked };
    },
    finish,
    close() {
      isOver = true;
      awaited?.resolve();
      finish();
    },
  };
}
