import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { Host, StoredConversations, StoredEvent } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';
import { stepsOf } from './steps.js';

const { flag, maybe, objectOf, recordOf, text } = fields;

const blockSchema = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: recordOf(z.unknown()),
  tool_use_id: text,
  is_error: flag,
  content: maybe(z.union([z.string(), z.array(z.object({ text }))])),
});

/** A message in `projects/<folder>/<session>.jsonl`, as of 2.1.358. */
const rowSchema = z.object({
  type: z.string(),
  cwd: text,
  sessionId: text,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  toolUseResult: objectOf({ agentId: text }),
  message: z.object({
    model: text,
    content: z.union([
      z.string().transform((text) => [blockSchema.parse({ type: 'text', text })]),
      z.array(blockSchema),
    ]),
  }),
});

const steeringSchema = objectOf({ type: text, commandMode: text });

type Row = z.infer<typeof rowSchema>;
type Block = z.infer<typeof blockSchema>;

const isMessage = ({ type }: Record<string, unknown>): boolean => type === 'user' || type === 'assistant';

/** What Claude Code itself writes in a person's place. */
const NO_PROMPT =
  /^\s*(<(system-reminder|task-notification|local-command-\w+|bash-\w+|ide_\w+)>|\[Request interrupted)/;

function promptIn({ isMeta, isCompactSummary, message }: Row): StoredEvent[] {
  if (isCompactSummary || message.content.some(({ type }) => type === 'tool_result')) return [];
  const text = message.content.find((block) => block.text && !NO_PROMPT.test(block.text))?.text;
  if (!text || (isMeta && !text.startsWith('Stop hook feedback'))) return [];
  const command = /^<command-(?:message|name)>/.test(text) && /<command-name>(.+?)</.exec(text)?.[1];
  return [{ type: 'prompt', text: command || text }];
}

function saidIn({ isApiErrorMessage, message }: Row): StoredEvent[] {
  if (isApiErrorMessage)
    return [{ type: 'lost', what: 'An error of the service', why: 'Add an error step to replay it.' }];
  if (message.model === '<synthetic>') return [];
  return message.content.flatMap(({ type, text, id, name, input = {} }): StoredEvent | [] => {
    if (type === 'text' && text) return { type: 'say', text };
    if (!type.endsWith('tool_use') || !id || !name) return [];
    const steps = type === 'tool_use' ? stepsOf(name, input) : "The vendor's service runs it.";
    return { type: 'call', id, call: { name, input }, steps };
  });
}

/** In a folder that is named after the session. That of a subagent's own subagent lies beside it, as on older builds. */
function subagentFile(
  agentId: string,
  { sessionId = '' }: Row,
  file: string,
  host: Host,
): string | undefined {
  const name = `agent-${agentId}.jsonl`;
  const folders = [basename(sessionId), basename(file, '.jsonl')].map((each) =>
    join(dirname(file), each, 'subagents'),
  );
  const folder = [...folders, dirname(file)].find((each) => host.listFolder(each).includes(name));
  return folder && join(folder, name);
}

export const stored: StoredConversations = {
  recognises: (record) => isMessage(record) && 'parentUuid' in record,
  read(file, host) {
    let isSubagent: boolean | undefined;
    const agentCalls = new Set<string>();

    const resultIn = (
      { type, tool_use_id: id, content = '', is_error: isError }: Block,
      row: Row,
    ): StoredEvent[] => {
      if (type !== 'tool_result' || !id) return [];
      const text = typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n');
      const isRejectedByPerson = isError && /^(The user doesn't want to|\[Request interrupted)/.test(text);
      const agentId =
        agentCalls.delete(id) && (row.toolUseResult?.agentId ?? /agentId: (\w+)/.exec(text)?.[1]);
      const child = agentId && subagentFile(agentId, row, file, host);
      const result: StoredEvent = { type: 'result', id, text, isError, isRejectedByPerson };
      return child ? [{ type: 'subagent', id, file: child }, result] : [result];
    };

    return (record) => {
      const { type, commandMode } = steeringSchema.parse(record.attachment) ?? {};
      if (type === 'queued_command' && commandMode === 'prompt')
        return [{ type: 'lost', what: 'A message', why: 'A person sent it while the turn ran.' }];
      if (!isMessage(record)) return [];
      const row = rowSchema.parse(record);
      isSubagent ??= row.isSidechain ?? false;
      if (row.isSidechain && !isSubagent) return [];
      const { content } = row.message;
      for (const { id, name } of content) if (id && (name === 'Agent' || name === 'Task')) agentCalls.add(id);
      const folder: StoredEvent[] = row.cwd ? [{ type: 'folder', path: row.cwd }] : [];
      if (row.type === 'assistant') return [...folder, ...saidIn(row)];
      // The row of a result has the folder that the call left the shell in.
      return [...content.flatMap((block) => resultIn(block, row)), ...folder, ...promptIn(row)];
    };
  },
};
