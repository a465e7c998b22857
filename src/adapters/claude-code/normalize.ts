import { randomUUID } from 'node:crypto';
import type {
  Failure,
  Host,
  Normalizer,
  Notice,
  Outcome,
  Step,
  TurnRequest,
  VendorEvent,
} from '../../sdk/index.js';
import { COMPACT, controlRequest, isCommand, userMessage } from './input.js';
import { type Message, messageSchema, type Of } from './messages.js';
import { followHooks } from './notices/hook-runs.js';
import { serverNotices } from './notices/mcp.js';
import { followPreflight, holdsPrompt } from './notices/preflight.js';
import { type Clues, outcomeOf } from './outcome.js';
import { collectAnswer } from './progress/answer.js';
import { createMeter } from './progress/meter.js';
import { warningsIn, watchForWaste } from './progress/watch.js';
import { sandboxFault } from './sandbox.js';
import { trackToolCalls } from './tool-calls.js';
import { followTranscript } from './transcript.js';

const INTERRUPT = controlRequest('interrupt', 'interrupt');

const asEvent = (notice: Notice): VendorEvent => ({ type: 'notice', ...notice });

export function normalize(request: TurnRequest, host: Host): Normalizer {
  const tools = trackToolCalls(request, host);
  const preflight = followPreflight(request, host);
  const hooks = followHooks(host);
  const transcript = followTranscript(request);
  const meter = createMeter(request);
  const findWaste = watchForWaste(request);
  let answers = collectAnswer();
  /** A resumed process may first close what the last one left open, with a result that answers no prompt. */
  let mayCatchUp = Boolean(request.resume || request.continue);
  /** Background tasks and steering messages, each of which may bring another `result`. */
  const awaited = new Set<string>();
  /** Input that waits for the CLI to tell what it made of the setup. */
  let held = holdsPrompt(request) ? [userMessage(request.prompt, request)] : undefined;
  /** Claude Code's own word. A task that ends during the last reply brings another result, and nothing else shows it. */
  let busy = false;
  /** A result has come that may yet prove to be the last. */
  let answered = false;
  let compaction: 'wanted' | 'running' | 'done' | undefined;
  let clues: Clues = { isCommand: isCommand(request.prompt, request) };
  let answer: Outcome | undefined;
  let fatal: Failure | undefined;
  let interrupted = false;

  const abort = (error: Failure, events: VendorEvent[] = []): Step => {
    fatal ??= error;
    return { events, send: [INTERRUPT, ...meter.askForRest()], outcome: { error: fatal } };
  };

  /** Once nothing more can follow the answer: compact, or conclude. */
  const settle = (events: VendorEvent[]): Step => {
    if (!answered || busy || awaited.size > 0 || meter.isAsking()) return { events };
    const send = meter.askForRest();
    if (send.length > 0) return { events, send };
    answered = false;
    if (compaction !== 'wanted') return { events, outcome: answer };
    compaction = 'running';
    return { events, send: [COMPACT] };
  };

  /** At its money cap Claude Code stops a subagent and falls idle, with no result that says so (2.1.358). */
  const settleSpend = (events: VendorEvent[] = []): Step => {
    const { budgetUsd = Infinity } = request;
    if (events.some((event) => event.type === 'usage' && (event.costUsd ?? 0) >= budgetUsd)) {
      const message = `The budget of $${budgetUsd} is used up, and a subagent was stopped.`;
      answer = { ...answer, error: { code: 'budget', message } };
    }
    return settle([]);
  };

  const onSystem = (message: Of<'system'>): Step => {
    const { subtype, task_id: task } = message;
    const events = [
      ...transcript.system(message),
      ...hooks.system(message, Boolean(interrupted || fatal || answered || answer?.error)),
      ...serverNotices(message, request).map(asEvent),
    ];
    if (subtype === 'task_started' && task) awaited.add(task);
    if (subtype === 'task_notification' && task) awaited.delete(task);
    tools.system(message);
    if (subtype === 'compact_boundary' && compaction === 'running') compaction = 'done';
    if (subtype === 'session_state_changed' && !fatal) {
      busy = message.state !== 'idle';
      return settle(events);
    }
    if (subtype !== 'init' || fatal) return { events };
    answered = false;
    if (request.sandbox && message.sandbox_enabled === false) {
      return abort(
        { code: 'sandbox_unavailable', message: 'Claude Code started without its sandbox.' },
        events,
      );
    }
    // `init` opens each of the vendor's own turns, so an earlier result was not the last.
    return { events, outcome: null };
  };

  const onResult = (result: Of<'result'>): Step => {
    const events: VendorEvent[] = [
      { type: 'session', sessionId: result.session_id },
      ...meter.result(result),
      ...transcript.context(result),
    ];
    if (fatal) return { events };
    const stopped = hooks.result(result);
    if (stopped) events.push(asEvent(stopped.notice));
    if (stopped?.error) return { events, outcome: { error: stopped.error } };
    // `/compact` reports success even when it did nothing; only the boundary shows that it worked.
    if (compaction === 'running') {
      const error: Failure = { code: 'vendor', message: `The compaction failed. ${result.result ?? ''}` };
      return { events, outcome: { ...answer, error } };
    }
    const isCatchingUp = mayCatchUp && result.num_turns === 0 && !result.result && !result.is_error;
    mayCatchUp = false;
    if (isCatchingUp) {
      // It is the prompt's own result only if Claude Code has the prompt, and falls idle next.
      if (!held) [answer, answered, busy] = [outcomeOf(result, clues), true, true];
      return { events };
    }
    if (compaction !== 'done' || result.num_turns !== 0) {
      const whole = answers.complete(outcomeOf(result, clues));
      answer = whole.outcome;
      events.push(...whole.events);
    }
    clues = {};
    if (answer?.error) return { events, outcome: answer };
    answered = true;
    return settle(events);
  };

  const onPreflight = (message: Of<'control_response'>): Step | undefined => {
    const { notices, error } = preflight(message) ?? {};
    if (!notices) return undefined;
    const events = notices.map(asEvent);
    if (error) return { events, outcome: { error } };
    const send = held;
    held = undefined;
    return { events, send };
  };

  const onMessage = (message: Message): Step | undefined => {
    switch (message.type) {
      case 'system':
        return onSystem(message);
      case 'result':
        return onResult(message);
      case 'assistant':
        clues.apiError = message.error;
        return { events: [...transcript.assistant(message), ...tools.read(message)] };
      case 'user': {
        const events = tools.read(message);
        const fault = request.sandbox && sandboxFault(events);
        return fault ? abort({ code: 'sandbox_unavailable', message: fault }, events) : { events };
      }
      case 'stream_event':
        return { events: transcript.stream(message) };
      case 'control_request':
        return tools.ask(message);
      case 'control_response':
        return onPreflight(message);
      case 'command_lifecycle':
        if (message.state !== 'queued') awaited.delete(message.command_uuid);
        return undefined;
      case 'rate_limit_event':
        // A plain 429 is reported as rejected too, but with no time at which a limit resets.
        clues.limitReached =
          message.rate_limit_info.status === 'rejected' && message.rate_limit_info.resetsAt !== undefined;
        return undefined;
      default:
        return undefined;
    }
  };

  return {
    receive(raw) {
      const message = messageSchema.safeParse(raw).data;
      if (!message) return undefined;
      answers.read(message);
      const wasAsking = meter.isAsking();
      const spent = meter.read(message);
      const step = wasAsking && !meter.isAsking() && !fatal ? settleSpend(spent?.events) : onMessage(message);
      const events = [...(step?.events ?? []), ...(spent?.events ?? []), ...warningsIn(message)];
      const waste = !fatal && findWaste(message);
      if (waste) return abort(waste, events);
      return { ...step, events, send: [...(step?.send ?? []), ...(spent?.send ?? [])] };
    },
    finish: () => (answered && answer?.error ? answer : undefined),
    control(control) {
      if (control.type === 'approval') return tools.answer(control);
      interrupted ||= control.type === 'interrupt';
      if (control.type === 'interrupt')
        return held ? undefined : { send: [INTERRUPT, ...meter.askForRest()] };
      if (control.type === 'compact') compaction ??= 'wanted';
      if (control.type === 'prompt') {
        meter.restart();
        interrupted = false;
        answers = collectAnswer();
        clues = { isCommand: isCommand(control.text, request) };
        compaction = undefined;
        return { send: [userMessage(control.text, { commands: request.commands })] };
      }
      if (control.type !== 'steer') return undefined;
      const uuid = randomUUID();
      awaited.add(uuid);
      const message = userMessage(control.text, { uuid });
      held?.push(message);
      return held ? undefined : { send: [message] };
    },
  };
}
