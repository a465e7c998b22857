import type { Tool } from './events.js';

/** Why a turn failed. The set is open. */
export type TurnErrorCode =
  | 'not_installed'
  | 'auth'
  | 'rate_limit'
  | 'usage_limit'
  | 'upstream'
  | 'model_not_found'
  | 'context_overflow'
  | 'sandbox_unavailable'
  | 'timeout'
  | 'stalled'
  | 'interrupted'
  | 'max_turns'
  | 'budget'
  | 'setup'
  | 'schema'
  | 'protocol'
  | 'vendor';

export interface Failure {
  /** `protocol` is output that cannot be understood; `vendor` is any other failure. */
  code: TurnErrorCode;
  /** The cause, in the vendor's words where it gave any. */
  message: string;
}

export interface TurnError extends Failure {
  /** Whether the same request could succeed a little later. */
  retryable: boolean;
}

/** The set is open. All but `unchecked_arguments` say that part of the operator's setup is off. */
export type NoticeCode =
  | 'settings_ignored'
  | 'rules_ignored'
  | 'hook_failed'
  | 'hook_untrusted'
  | 'hook_skipped'
  | 'hook_stopped'
  | 'mcp_unavailable'
  | 'workspace_untrusted'
  | 'submodule_missing'
  | 'unchecked_arguments';

export interface Notice {
  /** What happened. */
  code: NoticeCode;
  /** It names the file or the server. */
  message: string;
}

/** Tokens of one turn alone. */
export interface Usage {
  /** Leaves out cached tokens, for every vendor. */
  inputTokens: number;
  /** Includes reasoning tokens. */
  outputTokens: number;
  /** Input read from the prompt cache. */
  cacheReadTokens?: number;
  /** Input written to the prompt cache. */
  cacheWriteTokens?: number;
}

export interface ContextUse {
  /** The size of the conversation after the latest reply. */
  usedTokens: number;
  /** The window that the vendor reports for the model. */
  windowTokens: number;
}

/** What a turn came to. What the vendor did not report is absent, never 0. */
export interface TurnResult {
  /** True only after the vendor's terminal event, with no failure. */
  ok: boolean;
  /** The adapter's id. */
  adapter: string;
  /** The answer; after a failure, the last whole message, if any. */
  text: string;
  /** The structured answer, validated against the request's schema. */
  output?: unknown;
  /** Give it as `resume` to continue. Kept after a failure too. */
  sessionId?: string;
  /** The model that the vendor says it used. */
  model?: string;
  /** Where the vendor says its credential came from, such as a variable's name. Never the value. */
  credentialSource?: string;
  /** The vendor's own estimate for this turn or, where it reports tokens only, one from `prices`. */
  costUsd?: number;
  /** Tokens of this turn. */
  usage?: Usage;
  /** How full the context window is. */
  context?: ContextUse;
  /** Every tool call that was reported, in order. */
  tools?: Tool[];
  /** What the operator should know, though the turn went on. */
  warnings: string[];
  /** What is off in the setup, as far as the vendor tells. Each is also a line of `warnings`. */
  notices: Notice[];
  /** Wall time, from launch to the end of the last process. */
  durationMs: number;
  /** Present exactly when `ok` is false. */
  error?: TurnError;
}
