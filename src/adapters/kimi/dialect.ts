import type { AcpDialect, AcpReading, Failure, ToolKind } from '../../sdk/index.js';
import { fields, json } from '../../sdk/kit/index.js';
import { TOOLS } from './launch.js';

const { objectOf, text } = fields;

const inputSchema = objectOf({ command: text, path: text, url: text });
const responseSchema = objectOf({ stopReason: text });

const SILENT_FAILURE: Failure = {
  code: 'vendor',
  message:
    'Kimi Code ended the turn with no answer and no reason, as it does when a request to the model fails.',
};

/** 2.1.0 tells of a compaction as if the model had said so. */
function readChunk(chunk: string): AcpReading | undefined {
  if (/^Compacting conversation context(\u2026$| with instruction: )/.test(chunk))
    return { skip: true, events: [{ type: 'compaction', phase: 'started' }] };
  if (chunk.startsWith('Compaction completed.\n- Messages compacted: '))
    return { skip: true, events: [{ type: 'compaction', phase: 'completed' }] };
  return /^Compaction (cancelled\.$|is blocked by the current turn; )/.test(chunk)
    ? { skip: true }
    : undefined;
}

export function dialect(): AcpDialect {
  /** What each open call is about. A permission request itself gives only the first fifty characters of that. */
  const targets = new Map<string, string>();
  let answered = false;

  return {
    message(message, update) {
      if (update?.sessionUpdate === 'tool_call') answered = false;
      if (update?.sessionUpdate === 'agent_message_chunk') {
        const notice = readChunk(update.content.text);
        answered ||= !notice;
        return notice;
      }
      if (!('result' in message)) return undefined;
      const isSilent = !answered && responseSchema.parse(message.result)?.stopReason === 'end_turn';
      answered = false;
      return isSilent ? { failure: SILENT_FAILURE } : undefined;
    },
    tool({ toolCallId, name: known, title, status, rawInput, output }) {
      // The first title is the tool's name.
      const name = known ?? title;
      // Until a call starts, its content is its input so far.
      const target = targetOf(rawInput ?? json.parse(output));
      if (status === 'completed' || status === 'failed') targets.delete(toolCallId);
      else if (target) targets.set(toolCallId, target);
      const isDenied = status === 'failed' && output?.endsWith(' is disabled by the active tool policy');
      return { name, kind: kindOf(name ?? ''), status: isDenied ? 'denied' : undefined };
    },
    // A subagent's call is never announced, so the short text is all there is.
    permission: ({ toolCallId, output }) => ({
      detail: targets.get(toolCallId) ?? output?.replace(/^Requesting approval to /, ''),
    }),
  };
}

function targetOf(input: unknown): string | undefined {
  if (input === undefined) return undefined;
  const { command, path, url } = inputSchema.parse(input) ?? {};
  return command ?? path ?? url ?? JSON.stringify(input);
}

function kindOf(name: string): ToolKind | undefined {
  if (/^Agent(Swarm)?$/.test(name)) return 'agent';
  return (Object.keys(TOOLS) as (keyof typeof TOOLS)[]).find((kind) => TOOLS[kind].includes(name));
}
