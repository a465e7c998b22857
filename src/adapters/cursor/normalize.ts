import * as z from 'zod';
import type {
  Failure,
  Normalizer,
  PolicyKind,
  Step,
  ToolKind,
  TurnRequest,
  VendorEvent,
} from '../../sdk/index.js';
import { classify, fields } from '../../sdk/kit/index.js';

const { count, flag, listOf, maybe, objectOf, text } = fields;

const messageSchema = z.object({
  type: text,
  subtype: text,
  session_id: text,
  model: text,
  apiKeySource: text,
  message: objectOf({ content: listOf(z.object({ text: z.string() })) }),
  call_id: text,
  tool_call: maybe(
    z.record(
      z.string(),
      objectOf({
        name: text,
        args: z.unknown().optional(),
        arguments: text,
        result: maybe(z.looseObject({})),
      }),
    ),
  ),
  is_error: flag,
  result: text,
  usage: objectOf({
    inputTokens: z.number().nonnegative(),
    outputTokens: z.number().nonnegative(),
    cacheReadTokens: count,
    cacheWriteTokens: count,
  }),
});

type Message = z.infer<typeof messageSchema>;

const KINDS: [RegExp, ToolKind][] = [
  [/^shell$/, 'shell'],
  [/^(edit|write|delete)$/, 'edit'],
  [/^(read|glob|grep|ls)$/, 'read'],
  [/^web/, 'web'],
  [/^mcp$/, 'mcp'],
];

export function normalize(request: TurnRequest): Normalizer {
  let lastMessage: string | undefined;
  let breach: Step['outcome'];

  const onResult = ({ session_id, subtype, is_error, result, usage }: Message): Step => {
    const events: VendorEvent[] = [
      { type: 'session', sessionId: session_id },
      { type: 'usage', usage },
    ];
    if (usage && request.resume) {
      events.push({
        type: 'warning',
        message: "Cursor's token counts may be cumulative over the resumed chat.",
      });
    }
    if (is_error || subtype?.startsWith('error')) {
      return {
        events,
        outcome: {
          error: {
            code: retriableIn(result)?.code ?? classify(result ?? ''),
            message: result || 'Cursor reported an error.',
          },
        },
      };
    }
    if (subtype !== 'success' || result === undefined) {
      return {
        events,
        outcome: { error: { code: 'protocol', message: "Cursor's result lacks subtype or result." } },
      };
    }
    // `result` joins all the narration of the run, so the last message is the answer.
    const answer = lastMessage ?? result;
    return { events: [...events, { type: 'message', text: answer }], outcome: { text: answer } };
  };

  return {
    receive(raw) {
      const message = messageSchema.parse(raw);
      const { type, subtype, session_id: sessionId, model, apiKeySource: credentialSource } = message;
      if (type === 'result') return { ...onResult(message), ...(breach && { outcome: breach }) };
      if (type === 'system' && subtype === 'init')
        return { events: [{ type: 'session', sessionId, model, credentialSource }] };
      if (type === 'tool_call') {
        const step = audit(toolEvents(message), request);
        breach ??= step.outcome;
        return step;
      }
      const words = type === 'assistant' && message.message?.content.map((block) => block.text).join('');
      if (words) lastMessage = words;
      return undefined;
    },
    finish({ stderr, noise }) {
      const error = retriableIn(`${noise}\n${stderr}`);
      return error && { error };
    },
  };
}

/** Cursor's own word that another try may work. A cause that it names, such as a spent quota, says more. */
function retriableIn(said = ''): Failure | undefined {
  const message = /\bRetriableError\b.*/.exec(said)?.[0];
  if (!message) return undefined;
  const code = classify(message);
  if (code !== 'vendor') return { code, message };
  return { code: message.includes('resource_exhausted') ? 'rate_limit' : 'upstream', message };
}

function toolEvents({ subtype, call_id: id, tool_call: calls = {} }: Message): VendorEvent[] {
  const [key, call] = Object.entries(calls).find(([name]) => /ToolCall$|^function$/.test(name)) ?? [];
  if (!id || !key) return [];
  const name = key === 'function' ? (call?.name ?? key) : key.replace(/ToolCall$/, '');
  const kind = KINDS.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1] ?? 'other';
  if (subtype === 'started')
    return [{ type: 'tool', id, name, kind, status: 'running', input: call?.args ?? call?.arguments }];
  const success = objectOf({
    exitCode: maybe(z.number()),
    diffString: text,
    stdout: text,
    stderr: text,
  }).parse(call?.result?.success);
  const { rejected, permissionDenied, readPermissionDenied, writePermissionDenied } = call?.result ?? {};
  if (rejected) return [{ type: 'tool', id, name, kind, status: 'denied' }];
  if (permissionDenied ?? readPermissionDenied ?? writePermissionDenied)
    return [{ type: 'tool', id, name, kind, status: 'denied', deniedBy: 'rule' }];
  const output = success?.diffString ?? [success?.stdout, success?.stderr].join('');
  const status = success && !success.exitCode ? 'completed' : 'failed';
  return [{ type: 'tool', id, name, kind, status, ...(output && { output }) }];
}

/** Cursor's own allow list applies whatever the flags say, so what it ran is held against the policy. */
function audit(events: VendorEvent[], { policy }: TurnRequest): Step {
  const [tool] = events;
  if (tool?.type !== 'tool') return { events };
  const isForbidden = policy?.[tool.kind as PolicyKind] === 'deny';
  if (tool.status === 'completed' && isForbidden) {
    const message = `Cursor ran ${tool.name}, though that was denied.`;
    return { events, outcome: { error: { code: 'vendor', message } } };
  }
  if (tool.status !== 'denied') return { events };
  if (isForbidden) return { events: [{ deniedBy: 'policy', ...tool }] };
  return { events: [...events, { type: 'warning', message: `Cursor denied ${tool.name}.` }] };
}
