import type { Usage } from '../../sdk/index.js';

/** Text that must occur, or a regular expression, which a script writes as `/regexp/`. */
export type MockPattern = string | RegExp;

/** One thing that the model does. It has exactly one key besides `expect`, `output` and `usage`. */
export interface MockStep {
  /** Says this. It ends the turn unless a tool step follows. */
  say?: string;
  /** Gives this as the structured answer, and ends the turn. */
  json?: Record<string, unknown>;
  /** Runs a shell command. */
  run?: string;
  /** Reads a file. */
  read?: string;
  /** Writes a file. */
  write?: { path: string; content: string };
  /** Replaces text that occurs once in a file. */
  edit?: { path: string; old: string; new: string };
  /** Calls an MCP tool, named as `server/tool`. */
  mcp?: string | { tool: string; input?: Record<string, unknown> };
  /** Gets a page with the CLI's web tool. */
  fetch?: string;
  /** Loads a skill. */
  skill?: string;
  /** Starts a subagent, and waits for it. Without steps, its prompt is answered like any other. */
  agent?: { name?: string; prompt: string; steps?: MockStep[] };
  /** Calls any other tool, by the name that the vendor's requests give it. */
  tool?: { name: string; namespace?: string; input?: Record<string, unknown> | string };
  /** For a tool step that is meant to be refused, or to fail. Without it, the step must go through. */
  expect?: 'blocked' | 'failed';
  /** For a tool step: what the model must get back. */
  output?: MockPattern;
  /** Fails the request with this HTTP status: once, or every time if it is the last step. */
  error?: number | { status: number; message?: string };
  /** Waits this many milliseconds. */
  delay?: number;
  /** The tokens that the model reports. */
  usage?: Partial<Usage>;
}

/** All that it names must match. */
export interface MockCondition {
  /** The latest prompt, with what the CLI expands into it and what a hook sends back. */
  prompt?: MockPattern;
  system?: MockPattern;
  /** The id of the adapter. Text must be the whole id. */
  adapter?: MockPattern;
}

export interface MockReply {
  /** A pattern alone is for the prompt. The first `when` that matches is chosen, and no `when` matches all. */
  when?: MockPattern | MockCondition;
  /** How often it plays before the next reply with the same `when`. Default: 1. The last of them stays. */
  times?: number;
  steps: MockStep[];
}

/**
 * Gives the steps for a request. Whenever they end with a tool step, it is asked again, with that step's result last
 * in `results`. In the place of a whole reply, it may give nothing at the start of a turn, for the next reply to play.
 */
export type MockReplyFunction = (
  request: MockRequest,
) => MockStep | MockStep[] | undefined | Promise<MockStep | MockStep[] | undefined>;

/** What `mockModel` takes for a reply. */
export type MockModelReply =
  MockReply | MockReplyFunction | (Omit<MockReply, 'steps'> & { steps: MockReplyFunction });

/** What the model received. */
export interface MockRequest {
  /** The id of the adapter whose CLI sent it. */
  adapter: string;
  model?: string;
  /** The latest prompt. */
  prompt: string;
  /** All system text. */
  system: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** What each tool step of this turn has given so far. */
  results: string[];
  /** The index of the reply that matched. */
  reply?: number;
  /** Whether the CLI made it for itself, as for a title. No reply is played for it. */
  side: boolean;
  /** The request in the vendor's own format. */
  body: unknown;
}

/** A tool call that the model made. */
export interface MockToolCall {
  adapter: string;
  step: Exclude<keyof MockStep, 'say' | 'json' | 'error' | 'delay' | 'usage' | 'expect' | 'output'>;
  /** The command, the path as the script has it, `server/tool`, the address, or the skill's or subagent's name. */
  target: string;
  /** A command that ran is `completed`, whatever its exit code. A step is `failed` until its result is back. */
  status: 'completed' | 'failed' | 'denied';
  /** What the CLI told the model, which may be a refusal. Absent if it never came back. */
  result?: string;
  /** How it differs from what the script expects, if it does. */
  fault?: string;
}

/** What the model has seen so far. The lists grow as requests arrive. */
export interface MockRecord {
  requests: MockRequest[];
  toolCalls: MockToolCall[];
  /** The prompts that matched no reply. */
  unmatched: { adapter: string; prompt: string }[];
  /** Each step that could not be played or went otherwise than expected, and each rejected request, with the reason. */
  problems: string[];
}
