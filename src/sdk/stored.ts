import type { Host } from './adapter.js';
import type { ToolCall } from './redirect.js';

/** A step of a mock script. Its paths are as the conversation has them. */
export type StoredStep =
  | { run: string }
  | { read: string }
  | { write: { path: string; content: string } }
  | { edit: { path: string; old: string; new: string } }
  | { mcp: { tool: string; input: Record<string, unknown> } }
  | { fetch: string }
  | { skill: string }
  | { agent: { name?: string; prompt: string } }
  | { json: Record<string, unknown> }
  | { tool: ToolCall };

/** What one record of a stored conversation tells. */
export type StoredEvent =
  /** Where commands start from now on. The first is the project. */
  | { type: 'folder'; path: string }
  /** What starts a turn, as the model is sent it: a person's words, or those of a hook that sends the model back. */
  | { type: 'prompt'; text: string }
  | { type: 'say'; text: string }
  /** `steps` replay the call, or a sentence says why none can. With an empty list, the call needs no replay. */
  | { type: 'call'; id: string; call: ToolCall; steps: StoredStep[] | string }
  /** What the model was told. The redirect's `readResult` says from it, and from `system`, whether the call happened. */
  | {
      type: 'result';
      id: string;
      text: string;
      isError?: boolean;
      isRejectedByPerson?: boolean;
      system?: string;
    }
  /** Where the subagent that this call started is stored. It must come before the call's result. */
  | { type: 'subagent'; id: string; file: string }
  /** Something else that a script cannot hold. */
  | { type: 'lost'; what: string; why: string };

/** How the CLI stores a conversation, as JSON Lines. */
export interface StoredConversations {
  /** Whether this record shows a file to be this CLI's. Earlier records are passed over. */
  recognises(record: Record<string, unknown>): boolean;
  /** Makes the reader of one file, which takes each record in turn and throws at one that is damaged. */
  read(file: string, host: Host): (record: Record<string, unknown>) => StoredEvent[];
}
