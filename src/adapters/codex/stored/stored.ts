import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { Host, StoredConversations, StoredEvent } from '../../../sdk/index.js';
import { fields, json } from '../../../sdk/kit/index.js';
import { rawItemSchema } from '../items.js';
import { stepsOf } from './steps.js';

const { listOf, objectOf, text } = fields;

const texts = listOf(z.object({ text: z.string() }));

/** The `payload` of a line in `sessions/<year>/<month>/<day>/rollout-….jsonl`, on 0.144.6 and 0.177.3. */
const payloadSchema = z.object({
  type: text,
  id: text,
  cwd: text,
  parent_thread_id: text,
  forked_from_id: text,
  turn_id: text,
  role: text,
  message: text,
  content: texts,
  item: objectOf({ type: text, id: text, kind: text, agent_thread_id: text, content: texts }),
});

type Payload = z.infer<typeof payloadSchema>;

const joined = (parts: { text?: string }[] = []): string => parts.map((part) => part.text ?? '').join('\n');

/** Beside its parent's file or, if it was started on a later day, in that day's folder. */
function threadFile(threadId: string, file: string, host: Host): string | undefined {
  const below = (folder: string): string[] => host.listFolder(folder).map((name) => join(folder, name));
  const find = (folders: string[]): string | undefined =>
    folders.flatMap(below).find((path) => basename(path).endsWith(`-${threadId}.jsonl`));
  const sessions = /^(.*)\/\d{4}\/\d\d\/\d\d$/.exec(dirname(file))?.[1];
  return find([dirname(file)]) ?? (sessions && find(below(sessions).flatMap(below).flatMap(below)));
}

export const stored: StoredConversations = {
  recognises: ({ type, payload }) => type === 'session_meta' && json.isObject(payload),
  read(file, host) {
    let thread: Payload | undefined;
    let cwd = '';
    let system = '';
    /** A subagent's file may begin with a copy of its parent's history. */
    let isInherited = false;
    /** A turn with no prompt is a compaction, unless it is a subagent's. */
    let isPrompted = false;

    const subagent = (id: string | undefined, threadId: unknown): StoredEvent[] => {
      const child = typeof threadId === 'string' && threadFile(threadId, file, host);
      return id && child ? [{ type: 'subagent', id, file: child }] : [];
    };

    const onEvent = ({ type, message, item }: Payload): StoredEvent[] => {
      if (item?.kind === 'started') return subagent(item.id, item.agent_thread_id);
      if (type !== 'user_message' && item?.type !== 'UserMessage') return [];
      if (isPrompted) return [{ type: 'lost', what: 'A message', why: 'It was sent while the turn ran.' }];
      isPrompted = true;
      return [{ type: 'prompt', text: message ?? joined(item?.content) }];
    };

    const onItem = ({ type = '', role, content }: Payload, raw: unknown): StoredEvent[] => {
      if (type === 'message') {
        const text = joined(content);
        if (role === 'developer' && text.includes('<permissions instructions>')) system = text;
        const fromHook = role === 'user' && /^<hook_prompt[^>]*>(.*?)<\/hook_prompt>/s.exec(text)?.[1];
        if (fromHook) return [{ type: 'prompt', text: fromHook }];
        return role === 'assistant' && (isPrompted || thread?.parent_thread_id)
          ? [{ type: 'say', text }]
          : [];
      }
      if (!/^(function|custom_tool)_call(_output)?$/.test(type)) {
        const isCall = type.endsWith('_call') && type !== 'tool_search_call';
        return isCall ? [{ type: 'lost', what: type, why: 'No step makes a call of this kind.' }] : [];
      }
      const { call_id: id, name = '', namespace, output = '', ...given } = rawItemSchema.parse(raw);
      if (type.endsWith('_output')) {
        const text = typeof output === 'string' ? output : joined(output);
        const started = text.startsWith('{"agent_id"') ? subagent(id, Object(json.parse(text)).agent_id) : [];
        const isRejectedByPerson = /^(Wall time: .*\n)?(.{0,120}rejected by user|aborted( by user|$))/.test(
          text,
        );
        return [...started, { type: 'result', id, text, isRejectedByPerson, system }];
      }
      const parsed = json.parse(given.arguments);
      const call = {
        name,
        namespace,
        input: json.isObject(parsed) ? parsed : (given.input ?? given.arguments ?? {}),
      };
      return [{ type: 'call', id, call, steps: stepsOf(call, cwd) }];
    };

    return ({ type, payload: raw }) => {
      if (!/^(session_meta|turn_context|event_msg|response_item)$/.test(String(type))) return [];
      const payload = payloadSchema.parse(raw);
      if (!thread) isInherited = Boolean(payload.parent_thread_id && payload.forked_from_id);
      thread ??= payload;
      if (payload.type === 'task_started') {
        isPrompted = false;
        // These ids sort by the time at which they were made.
        isInherited &&= (payload.turn_id ?? '') < (thread.id ?? '');
      }
      if (type === 'session_meta' || type === 'turn_context') {
        cwd = payload.cwd ?? cwd;
        return cwd ? [{ type: 'folder', path: cwd }] : [];
      }
      if (isInherited) return [];
      return type === 'event_msg' ? onEvent(payload) : onItem(payload, raw);
    };
  },
};
