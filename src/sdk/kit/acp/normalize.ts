import type {
  AcpAgent,
  AcpReading,
  Failure,
  Host,
  JsonRpcError,
  Normalizer,
  Step,
  TurnRequest,
} from '../../index.js';
import { jsonRpc } from '../json-rpc.js';
import { failed, failureOf, failureOfStop, rejected } from './failure.js';
import { JSON_RPC, responseSchema, updateIn, updateSchema } from './messages.js';
import { INITIALIZE_ID, openSession } from './opening.js';
import { trackPermissions } from './permissions.js';
import { type Reply, readReply } from './reply.js';
import { plainModel, trackSessionNews } from './session-news.js';
import { trackSpend } from './spend.js';
import { trackToolCalls } from './tool-calls.js';

/** Agents go on trying for a minute or more. The caller is better placed to wait, so the turn ends sooner. */
const MAX_FAILED_REQUESTS = 3;

/** The protocol cannot mark a prompt as plain text. A zero-width space, which no agent trims, hides a command. */
function contentOf(
  text: string,
  { commands, images = [] }: Pick<TurnRequest, 'commands' | 'images'> = {},
): object[] {
  return [
    { type: 'text', text: !commands && /^[\s\u0085]*[/$!]/.test(text) ? `\u200b${text}` : text },
    ...images.map(({ mediaType, base64 }) => ({ type: 'image', mimeType: mediaType, data: base64 })),
  ];
}

export function normalize(agent: AcpAgent, request: TurnRequest, host: Host): Normalizer {
  const dialect = agent.dialect?.(request, host) ?? {};
  const calls = trackToolCalls(request, dialect);
  const steers: string[] = [];
  const permissions = trackPermissions(calls, dialect, steers);
  const spend = trackSpend(request, agent.usage);
  const news = trackSessionNews(request, spend, dialect);
  let sessionId: string | undefined;
  /** Set while a prompt runs. Before that, updates are the history of a loaded session. */
  let reply: Reply | undefined;
  let compaction: 'wanted' | 'running' | undefined;
  let failure: Failure | undefined;
  let failedRequests = 0;
  let [greeted, interrupted, over] = [false, false, false];

  const prompt = (content: object[], isCommand = false): Step => {
    const current = readReply(calls, isCommand);
    reply = current;
    const onReply = (result: unknown, error?: JsonRpcError): Step => ended(current, isCommand, result, error);
    return { send: [rpc.call('session/prompt', { sessionId, prompt: content }, onReply)] };
  };

  const ended = (current: Reply, isCommand: boolean, result: unknown, error?: JsonRpcError): Step => {
    const { stopReason, usage } = responseSchema.parse(result) ?? {};
    const events = current.flush();
    reply = undefined;
    spend.counted(usage, current.calledTools());
    failure ??= error ? failureOf(error) : failureOfStop(stopReason, news.isContextFull());
    if (!failure && !isCommand && current.last() !== 'text') {
      const message = 'The agent ended the turn without an answer.';
      // With no text, no call and no token, nothing shows that the model was reached.
      if (current.last() || usage?.outputTokens) events.push({ type: 'warning', message });
      else failure = { code: 'vendor', message };
    }
    return { ...proceed(), events };
  };

  /** The protocol runs one prompt at a time, so a steer and a compaction each wait for their own. */
  const proceed = (): Step => {
    if (failure || interrupted) return { outcome: { error: failure } };
    if (steers.length > 0) return prompt(contentOf(steers.splice(0).join('\n\n')));
    if (compaction !== 'wanted') return { outcome: {} };
    if (!agent.compactCommand) return failed('vendor', 'The agent cannot compact a session.');
    compaction = 'running';
    return prompt([{ type: 'text', text: agent.compactCommand }], true);
  };

  const cancel = (): unknown[] =>
    reply
      ? [{ ...JSON_RPC, method: 'session/cancel', params: { sessionId } }, ...permissions.withdraw()]
      : [];

  const notification = (method: string, params: unknown): Step | undefined => {
    const parsed = method === 'session/update' ? updateSchema.parse(params) : undefined;
    if (!parsed?.update) return undefined;
    const isOurs = parsed.sessionId === sessionId || (!sessionId && parsed.update.sessionUpdate === 'notice');
    if (!isOurs) return undefined;
    if (/^(agent_message_chunk|tool_call)$/.test(parsed.update.sessionUpdate)) failedRequests = 0;
    const step = reply?.update(parsed.update);
    return { ...step, events: [...(step?.events ?? []), ...news.read(parsed.update)] };
  };
  const rpc = jsonRpc({ notification, request: permissions.ask }, JSON_RPC);

  const open = (message: Record<string, unknown>): Step => {
    greeted = true;
    if (message.error) return rejected('initialize', Object(message.error));
    return openSession(rpc, { agent, request, greeting: message.result }, (id, model) => {
      sessionId = id;
      const step = interrupted ? {} : prompt(contentOf(request.prompt, request));
      return { ...step, events: [{ type: 'session', sessionId, model: plainModel(model, dialect) }] };
    });
  };

  const heed = ({ discardText, retrying, extraUsage, ...reading }: AcpReading): Step => {
    failure ??= reading.failure;
    if (discardText) reply?.discardText();
    if (extraUsage) spend.extra(extraUsage);
    // Where the dialect gives all the tokens, their sum is whole at any time, so a budget can be kept by it.
    const events = [...(reading.events ?? []), ...(extraUsage && !agent.usage ? spend.report() : [])];
    if (!retrying) return { events };
    if (++failedRequests >= MAX_FAILED_REQUESTS) return { events, outcome: { error: retrying } };
    return { events: [...events, { type: 'retry', message: retrying.message }] };
  };

  /** Some agents say what a prompt used, or how its compaction ended, only after their response to it. */
  const afterwards = (message: Record<string, unknown>): Step | undefined => {
    if ('id' in message) return undefined;
    const update = updateIn(message);
    const { events = [], extraUsage, skip } = dialect.message?.(message, update) ?? {};
    if (extraUsage) spend.extra(extraUsage);
    const isLate = !skip && /^(usage|compaction)_update$/.test(update?.sessionUpdate ?? '');
    const late = [
      ...events.filter(({ type }) => type === 'compaction' || type === 'warning'),
      ...((isLate && rpc.receive(message)?.events) || []),
    ];
    return { events: [...news.review(late), ...(isLate || extraUsage ? spend.report() : [])] };
  };

  const nextTurn = (text: string): Step => {
    [over, compaction, failedRequests] = [false, undefined, 0];
    spend.restart();
    const step = prompt(contentOf(text, { commands: request.commands }));
    return { ...step, events: [{ type: 'session', sessionId, model: news.model() }] };
  };

  return {
    receive(message) {
      if (over) return afterwards(message);
      const reading = (reply && dialect.message?.(message, updateIn(message))) ?? {};
      const heard = heed(reading);
      const isGreeting = !greeted && message.id === INITIALIZE_ID && !('method' in message);
      const skipped = reading.skip && !('id' in message);
      const step = (isGreeting ? open(message) : skipped ? undefined : rpc.receive(message)) ?? {};
      const events = news.review([...(heard.events ?? []), ...(step.events ?? [])]);
      const outcome = heard.outcome ?? step.outcome;
      if (!outcome) return { events, send: step.send };
      over = true;
      return { events: [...events, ...spend.report()], send: [...(step.send ?? []), ...cancel()], outcome };
    },
    control(control) {
      if (control.type === 'approval')
        return permissions.answer(control.id, control.allowed, control.deniedBy);
      if (control.type === 'prompt') return nextTurn(control.text);
      if (control.type === 'steer') steers.push(control.text);
      if (control.type === 'compact') compaction ??= 'wanted';
      if (control.type !== 'interrupt') return undefined;
      interrupted = true;
      return { send: cancel() };
    },
  };
}
