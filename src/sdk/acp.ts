import type { Adapter, Host, Invocation, Refusal } from './adapter.js';
import type { ApprovalRequest, Tool, VendorEvent } from './events.js';
import type { Feature, TurnRequest } from './request.js';
import type { Failure, Usage } from './result.js';

/** What sets one Agent Client Protocol agent apart. Only `launch` is needed. */
export interface AcpAgent {
  /** Starts the CLI as an agent on stdin and stdout. It also makes the agent obey `request.policy`. */
  launch(request: TurnRequest, host: Host): AcpLaunch | Refusal;
  /**
   * The options that `launch` expresses. Otherwise `model` and `effort` are set on the session, the host enforces
   * `maxTurns`, and what the protocol has no words for is refused, such as `sandbox`, `schema` and `instructions`.
   * Without `scopedRules` here, the only scoped rules are those that allow MCP tools, and `launch` sees none.
   */
  launchExpresses?: readonly Feature[];
  /** How the agent counts the tokens in its prompt responses. Agents differ, so without this none are reported. */
  usage?: AcpUsageRules;
  /** The prompt that makes the agent summarise its conversation, such as `/compact`. The `compact` feature needs it. */
  compactCommand?: string;
  /**
   * For an agent without `session/fork`: its own request, which copies the open session named by `sessionId`, and the
   * field of the result that holds the copy's id.
   */
  forkRequest?: { method: string; idField: string };
  /** Sent as `clientCapabilities._meta`, where agents take their extensions. */
  clientMeta?: Record<string, unknown>;
  /** Makes, for one turn, the readers of what the agent says beyond the protocol. */
  dialect?(request: TurnRequest, host: Host): AcpDialect;
}

/** The helper adds the input. */
export type AcpLaunch = Pick<Invocation, 'args' | 'env' | 'files' | 'folder'>;

export interface AcpUsageRules {
  /**
   * What one response's counts cover: its `prompt`, all prompts of this `process`, or the prompt's `last-request`
   * to the model. With `last-request`, tokens are reported only if there was no other.
   */
  covers: 'prompt' | 'process' | 'last-request';
  /** Whether `inputTokens` includes the cached tokens. */
  inputIncludesCache: boolean;
  /** Whether `outputTokens` includes `thoughtTokens`. */
  outputIncludesThoughts: boolean;
}

/** May keep state for its turn, and does no I/O. */
export interface AcpDialect {
  /**
   * Sees each JSON-RPC message from the first prompt on, before the helper does. It can have any shape.
   * `update` is the session update in it, if it holds one of a kind that the helper reads.
   */
  message?(message: Record<string, unknown>, update?: AcpUpdate): AcpReading | undefined;
  /**
   * Answers a request of the agent's own, which would otherwise get "method not found". For an agent that asks for
   * further input while it works, `takeSteers` gives the waiting messages, which then get no prompt.
   */
  request?(
    method: string,
    params: unknown,
    turn: { takeSteers(): string[] },
  ): { result: unknown } | undefined;
  /** Corrects the helper's view of a tool call, at each update. A name is kept once given. */
  tool?(call: AcpToolCall): Partial<Pick<Tool, 'name' | 'kind' | 'status' | 'deniedBy'>> | undefined;
  /** Corrects the helper's view of a permission request about this call. */
  permission?(call: AcpToolCall): AcpPermission | undefined;
  /** The plain id of a model, for an agent that adds to it in its config options. */
  model?(given: string): string;
  /** `message` gives the `round` events. Otherwise a round ends whenever no tool call is left open. */
  countsRounds?: boolean;
}

/** What a dialect makes of a permission request. With `command` and `paths`, the host can apply scoped rules. */
export interface AcpPermission
  extends Partial<Pick<ApprovalRequest, 'detail' | 'command' | 'paths' | 'needsPerson'>> {
  /** The answer, which the helper gives without asking the host: to a read of the project, or a call that would escape the policy. */
  allowed?: boolean;
}

/** A session update, in the protocol's own terms. */
export type AcpUpdate =
  | { sessionUpdate: 'agent_message_chunk' | 'agent_thought_chunk'; content: { text: string } }
  | { sessionUpdate: 'tool_call' | 'tool_call_update'; toolCallId: string }
  | { sessionUpdate: 'usage_update' | 'config_option_update' | 'notice' | 'compaction_update' };

/** What a dialect makes of one message. */
export interface AcpReading {
  /** To report. */
  events?: VendorEvent[];
  /** The helper is to ignore this notification, such as a notice that is dressed as the model's text. */
  skip?: boolean;
  /** The chunks since the last whole message make no message, as when the agent asks the model again. */
  discardText?: boolean;
  /** A model request failed, and the agent will try again. The third in a row ends the turn with this failure. */
  retrying?: Failure;
  /** The turn has failed, even if the prompt ends well. */
  failure?: Failure;
  /** Tokens that the prompt responses leave out, to add to theirs. For an agent without `usage`, reported at once. */
  extraUsage?: Usage;
}

/** A tool call with all its updates so far, in the protocol's own terms. */
export interface AcpToolCall {
  /** The agent's id for it. */
  toolCallId: string;
  /** The tool's name, if the agent or the dialect has given one. */
  name?: string;
  /** For people. It can change. */
  title?: string;
  /** Such as `execute`, `edit` or `fetch`. */
  kind?: string;
  /** `pending`, `in_progress`, `completed` or `failed`. */
  status?: string;
  /** In the agent's own shape. */
  rawInput?: unknown;
  /** In the agent's own shape. */
  rawOutput?: unknown;
  /** The text of its latest content. */
  output?: string;
}

/** Makes the planner and the normalizer of an adapter, to spread into it. */
export type AcpHelper = (agent: AcpAgent) => Pick<Adapter, 'plan' | 'normalize'>;
