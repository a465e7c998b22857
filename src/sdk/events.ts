import type { PolicyKind } from './request.js';
import type { ContextUse, Notice, TurnResult, Usage } from './result.js';

/** The set is open. */
export type ToolKind = PolicyKind | 'read' | 'mcp' | 'agent' | 'other';

/** Who kept a call from running: harn's policy, a vendor's rule, a hook, the sandbox, the lack of an approval, or a limit that is built into the CLI. */
export type DeniedBy = 'policy' | 'rule' | 'hook' | 'sandbox' | 'approval' | 'limit';

export interface Tool {
  /** The same in every event about one call. */
  id: string;
  /** The vendor's name for the tool; for an MCP tool, `server/tool`. */
  name: string;
  /** What sort of thing it does. */
  kind: ToolKind;
  /** In a result, `running` means that no end was reported. */
  status: 'running' | 'completed' | 'failed' | 'denied';
  /** For a denied call, where the vendor tells. The set is open. */
  deniedBy?: DeniedBy;
}

export interface ApprovalRequest {
  /** Names the request in the answer. */
  id: string;
  /** The vendor's name for the tool; for an MCP tool, `server/tool`. */
  name: string;
  /** Chooses the policy entry that applies. */
  kind: ToolKind;
  /** What a person needs to decide: the whole command, the paths or the address. */
  detail: string;
  /** For `shell`: the command line as the model wrote it, which scoped rules judge. */
  command?: string;
  /** For `edit` and `read`: every path that the call touches, which scoped rules judge. */
  paths?: readonly string[];
  /** The call would reach outside the sandbox. Under a sandbox, the host declines it without asking. */
  leavesSandbox?: boolean;
  /** The operator's own settings ask about this call, so an allow rule does not answer it: the callback does. */
  needsPerson?: boolean;
}

/** What a normalizer reports. Expect new types. */
export type VendorEvent =
  /** Facts about the conversation, as they become known. A field left out keeps its value. */
  | { type: 'session'; sessionId?: string; model?: string; credentialSource?: string }
  /** A piece of a message, as it is made. */
  | { type: 'text_delta'; text: string }
  /** A whole message from the model. */
  | { type: 'message'; text: string }
  /** A tool call began or ended. `subagent` names the one that made it, and is absent for the agent's own call. */
  | ({ type: 'tool'; input?: unknown; output?: string; subagent?: string } & Tool)
  /** The vendor waits for an `approval` control. */
  | ({ type: 'approval_request' } & ApprovalRequest)
  /** A reply asked for tools and the model is about to be called again. The host's turn cap counts these. */
  | { type: 'round' }
  /**
   * What this turn has spent so far. Each replaces the one before, and budgets are kept by them. `model` spent the
   * latest rise, if it is not the session's.
   */
  | { type: 'usage'; usage?: Usage; costUsd?: number; model?: string }
  /** How full the context window is. */
  | ({ type: 'context' } & ContextUse)
  /** The conversation is about to be summarised, or has been. */
  | { type: 'compaction'; phase: 'started' | 'completed' }
  /** A request failed, and the vendor will try again. */
  | { type: 'retry'; message: string }
  /** Part of the setup is off. Also collected in the result. */
  | ({ type: 'notice' } & Notice)
  /** Also collected in the result. */
  | { type: 'warning'; message: string };

/** What a turn's stream carries. The last is always `result`. Expect new types. */
export type TurnEvent =
  | VendorEvent
  /** How an approval request was answered. `default` means that nothing allowed it and nobody could be asked. */
  | { type: 'approval'; id: string; allowed: boolean; by: 'policy' | 'callback' | 'sandbox' | 'default' }
  | ({ type: 'result' } & TurnResult);
