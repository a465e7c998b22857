import type { Host, Normalizer, Outcome, Step, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { jsonRpc } from '../../sdk/kit/index.js';
import { trackApprovals } from './approvals.js';
import { failureOf, isDeadCredential } from './failure.js';
import { callStoppedIn } from './guards/denials.js';
import { LIST_HOOKS, trackNotices } from './guards/notices.js';
import { storedCalls } from './guards/stored-calls.js';
import { trackItems } from './items.js';
import { type Params, paramsSchema, readNotifications } from './notifications.js';
import { failed, INITIALIZE, openThread, rejected, type Thread } from './opening.js';
import { trackFallback } from './options/fallback.js';
import { visibleHost } from './options/hermetic.js';
import { guardSkills } from './options/skills.js';
import { trackSubagents } from './progress/subagents.js';
import { trackTokens } from './progress/tokens.js';
import { turnSandbox } from './rules/approval-policy.js';
import { keepGate } from './rules/gatekeeper.js';
import { readStrictAnswer } from './schema/strict-answer.js';
import { strictSchema } from './schema/strict-schema.js';

export function normalize(request: TurnRequest, machine: Host): Normalizer {
  const host = visibleHost(request, machine);
  const items = trackItems(request);
  const notices = trackNotices(request);
  const subagents = trackSubagents();
  const tokens = trackTokens(subagents.modelOf);
  const fallback = trackFallback(request);
  let notifications = readNotifications(request, items, tokens);
  /** Said again for each later prompt. */
  let session: VendorEvent[] = [];
  let threadId: string | undefined;
  /** Set while one of Codex's own turns runs. A late steer and a compaction each take another. */
  let turnId: string | undefined;
  let sandboxPolicy: object | undefined;
  let storedIn: string | undefined;
  let begun = false;
  let over = false;
  let unsent: string[] = [];
  let steersInFlight = 0;
  let compaction: 'wanted' | 'running' | undefined;
  let answer: Outcome | undefined;

  const startTurn = (input: object[], model?: string): Step => {
    const strict = request.schema && strictSchema(request.schema);
    const outputSchema = strict && 'schema' in strict ? strict.schema : undefined;
    // A resumed thread remembers its own effort and folder, so the turn restates both.
    const restated = (request.resume || request.continue) && { effort: request.effort, cwd: request.cwd };
    answer = undefined;
    const params = { threadId, input, model, outputSchema, sandboxPolicy, ...restated };
    return { send: [rpc.call('turn/start', params, (_, error) => error && rejected('the turn', error))] };
  };

  const steer = (): Step => {
    const texts = unsent;
    unsent = [];
    steersInFlight += 1;
    const params = { threadId, expectedTurnId: turnId, input: texts.flatMap(skills.input) };
    const onReply = (_: unknown, error: unknown): Step | undefined => {
      steersInFlight -= 1;
      // The turn ended first, so the message opens another.
      if (error) unsent.unshift(...texts);
      return answer && !turnId ? proceed() : undefined;
    };
    return { send: [rpc.call('turn/steer', params, onReply)] };
  };

  /** After one of Codex's turns: start the next piece of work, or conclude. */
  const proceed = (): Step | undefined => {
    const model = compaction !== 'running' && fallback.next(answer?.error, notifications.isCompacting());
    // The thread holds the prompt and the work so far, so the other model needs no input.
    if (model) return { ...startTurn([], model), events: fallback.isBridging() ? [] : fallback.events() };
    if (answer?.error) return { outcome: answer };
    if (steersInFlight > 0) return undefined;
    if (unsent.length > 0) return startTurn(unsent.splice(0).flatMap(skills.input));
    if (subagents.working().length > 0) return undefined;
    if (compaction !== 'wanted') return { outcome: answer, events: notifications.doubts() };
    compaction = 'running';
    return {
      send: [
        rpc.call(
          'thread/compact/start',
          { threadId },
          (_, error) => error && rejected('the compaction', error),
        ),
      ],
    };
  };

  const outcomeOf = (turn: Params['turn']): Outcome => {
    if (turn?.status === 'failed') return { error: failureOf(turn.error) };
    if (turn?.status === 'interrupted')
      return { error: { code: 'interrupted', message: 'Codex interrupted the turn.' } };
    const text = notifications.answer();
    const strange =
      turn?.status === 'completed' ? text === undefined && notifications.strange() : `${turn?.status} turn`;
    if (strange)
      return {
        error: { code: 'protocol', message: `Codex gave no answer that is understood, but a "${strange}".` },
      };
    // A prompt that a hook blocks still gets a completed turn (0.177.3).
    if (!notifications.replied()) {
      const message =
        'Codex ended the turn with no reply from the model. A hook may have blocked the prompt.';
      return { error: { code: 'vendor', message } };
    }
    return { text: text ?? '', output: request.schema && readStrictAnswer(text ?? '', request.schema) };
  };

  const creditTo = (thread: string | undefined, events: VendorEvent[]): VendorEvent[] =>
    thread && thread !== threadId ? subagents.credit(thread, events) : events;

  const notification = (method: string, raw: unknown): Step | undefined => {
    const stopped = callStoppedIn(method, raw);
    if (stopped) items.decline(stopped, 'hook');
    const aboutSetup = notices.read(method, raw);
    if (aboutSetup) return aboutSetup;
    const params = paramsSchema.parse(raw);
    const own = params.threadId === threadId;
    const wasWaiting = answer && !turnId && subagents.working().length > 0;
    subagents.watch(method, raw, own);
    if (wasWaiting && !over && subagents.working().length === 0) return proceed();
    if (own && method === 'turn/started') {
      [turnId, begun] = [params.turn?.id, true];
      notifications.begin();
      return unsent.length > 0 && compaction !== 'running' ? steer() : undefined;
    }
    if (own && method === 'turn/completed' && threadId && !over) {
      const calls = storedIn && turnId ? storedCalls(machine.readFile(storedIn) ?? '', turnId) : [];
      turnId = undefined;
      answer = outcomeOf(params.turn);
      const step = proceed();
      return { ...step, events: [...calls.flatMap(items.raw), ...(step?.events ?? [])] };
    }
    // A provider that takes any model's name would answer, and is cut short.
    if (own && fallback.isBridging() && /^(item\/started|error|warning)$/.test(method))
      return method === 'item/started' || params.willRetry ? interrupt() : undefined;
    if (own && method === 'error' && params.willRetry) {
      // Errors are provisional, but Codex would try a rejected credential six times.
      const { code, message } = failureOf(params.error);
      const isDead = isDeadCredential({ code, message });
      over ||= isDead;
      return isDead
        ? failed(code, message.replace(/^Reconnecting[^:]*: /, ''))
        : { events: [{ type: 'retry', message }] };
    }
    return { events: creditTo(params.threadId, notifications.read(method, params, { own, inTurn: begun })) };
  };

  const rpc = jsonRpc({
    notification,
    request: (...asked): Step => gate.ask(...asked) ?? approvals.ask(...asked),
  });
  const gate = keepGate(rpc, request, host, items, creditTo);
  const approvals = trackApprovals(rpc, request, host, items, gate.wasApproved);
  const skills = guardSkills(rpc, request);
  const ask = (text: string, images: object[] = []): Step =>
    skills.learn(text, () => startTurn([...skills.input(text), ...images]));

  const askAgain = (text: string): Step => {
    tokens.restart();
    notifications = readNotifications(request, items, tokens);
    [answer, compaction] = [undefined, undefined];
    return { ...ask(text), events: [...session, ...fallback.events()] };
  };

  const interrupt = (): Step => {
    const turns = [{ threadId, turnId }, ...subagents.working()].filter((turn) => turn.turnId);
    return { send: turns.map((turn) => rpc.call('turn/interrupt', turn)) };
  };

  const onOpen = ({ id, sandbox, ...thread }: Thread, events: VendorEvent[]): Step => {
    approvals.learn(thread.config);
    storedIn = thread.storedIn;
    threadId = id;
    session = events.filter(({ type }) => type === 'session');
    sandboxPolicy = turnSandbox(request, sandbox);
    const images = (request.images ?? []).map(({ path }) => ({ type: 'localImage', path }));
    return notices.whenKnown(rpc, id, () => ask(request.prompt, images));
  };
  let initialized = false;

  return {
    receive(message) {
      if (message.id === LIST_HOOKS.id) return notices.readHooks(message.result);
      if (initialized || message.id !== INITIALIZE.id || 'method' in message) return rpc.receive(message);
      initialized = true;
      if (message.error)
        return failed('vendor', `Codex rejected the handshake: ${JSON.stringify(message.error)}`);
      return openThread(rpc, request, host, message.result, onOpen);
    },
    control(control) {
      if (control.type === 'approval')
        return gate.answer(control) ?? approvals.answer(control.id, control.allowed, control.deniedBy);
      if (control.type === 'compact') compaction ??= 'wanted';
      if (control.type === 'interrupt') return interrupt();
      if (control.type === 'prompt') return askAgain(control.text);
      if (control.type !== 'steer') return undefined;
      unsent.push(control.text);
      if (!turnId) return answer && compaction !== 'running' ? proceed() : undefined;
      return compaction === 'running' ? undefined : steer();
    },
  };
}
