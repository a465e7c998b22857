/** The kinds of tool that a policy can name. The set is open. */
export type PolicyKind = 'shell' | 'edit' | 'web';

/** Deny beats ask, and ask beats allow. */
export type PolicyDecision = 'allow' | 'deny' | 'ask';

/** A kind of tool, part of one such as `shell:git diff*` or `mcp:notes/ping`, or `all`. */
export type PolicyRule =
  PolicyKind | 'read' | 'mcp' | 'all' | `${'shell' | 'edit' | 'read' | 'mcp'}:${string}`;

/**
 * What no rule covers is up to the vendor's own settings, and a request to approve it is denied. Only an adapter with
 * the feature `scopedRules` is given keys other than a `PolicyKind`.
 */
export type Policy = Partial<Record<PolicyRule, PolicyDecision>>;

/** Any value here may be a secret, so none may go into an argument list. */
export type McpServer =
  | { type: 'stdio'; command: string; args: readonly string[]; env: Readonly<Record<string, string>> }
  | { type: 'http'; url: string; headers: Readonly<Record<string, string>> };

/** `read-only` writes nothing of the operator's; `workspace-write` adds the working folder and the writable roots. */
export type Sandbox = 'read-only' | 'workspace-write';

/** A JSON Schema whose root has `type: "object"`. */
export type JsonSchema = Record<string, unknown>;

/** An image that the host has read and checked. */
export interface Image {
  /** Absolute. */
  path: string;
  /** Such as `image/png`, from the file's content. */
  mediaType: string;
  /** The file's content. */
  base64: string;
}

/** One turn, as a planner and a normalizer receive it: checked, and with absolute paths. */
export interface TurnRequest {
  /** Plain text. It travels on stdin or in the protocol, never in argv. */
  prompt: string;
  /** The working folder. The host starts the CLI there. */
  cwd: string;
  /** A model id, to be passed on as it is. */
  model?: string;
  /** One of the profile's `effortValues`. */
  effort?: string;
  /** The most model rounds that the turn may take. */
  maxTurns?: number;
  /** What the agent may write. */
  sandbox?: Sandbox;
  /** More folders that `workspace-write` opens. */
  writableRoots?: readonly string[];
  /** What to do about each kind of tool. */
  policy?: Policy;
  /** The session id of a conversation to continue. */
  resume?: string;
  /** Attached to the prompt. */
  images?: readonly Image[];
  /** The shape of the answer. The host validates the value against it. */
  schema?: JsonSchema;
  /** Added to the vendor's system prompt, also on a resumed turn. */
  instructions?: string;
  /** Replaces the vendor's system prompt. */
  systemPrompt?: string;
  /** Servers for this turn, by name. They run under a sandbox too, which does not confine them. */
  mcpServers?: Readonly<Record<string, McpServer>>;
  /** Loads no settings, hooks, MCP servers or instruction files of the user or the project. The login still works. */
  hermetic?: boolean;
  /** Lets a leading `/name` or a `$skill` in the prompt run. Without it, both stay text. */
  commands?: boolean;
  /** Passed on as they are. One that would break the transport or undo another option is refused. */
  vendorArgs?: readonly string[];
  /** A notice that part of the setup is off fails the turn, before the first tool call where the vendor tells in time. */
  strict?: boolean;
  /** The vendor stores no conversation. */
  ephemeral?: boolean;
  /** Resumes the working folder's latest conversation. The turn fails if there is none. */
  continue?: boolean;
  /** With `resume` or `continue`: goes on in a new conversation, and leaves the old one as it was. */
  fork?: boolean;
  /** Ends the turn within one model round of its cost reaching this, subagents included. */
  budgetUsd?: number;
  /** The same for input, output and cached tokens together. */
  budgetTokens?: number;
  /** Used when the first model is unavailable. The result then names it, with a warning. */
  fallbackModel?: string;
}

/** What an adapter can express: a request's options, and the controls of a running turn. The set is open. */
export type Feature =
  Exclude<keyof TurnRequest, 'prompt' | 'cwd'> | 'scopedRules' | 'steer' | 'compact' | 'multiPrompt';
