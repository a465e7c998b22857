import type { ProcessIdentity } from '../../base/process/tree.js';
import type { ApprovalRequest, Failure, Notice, TurnEvent, TurnRequest } from '../../sdk/index.js';

/** A text file's path, or text with the name to label it with. */
export type Attachment = string | { name: string; text: string };

/** An entry of the usual `mcpServers` object: a `command` or a `url`. A `${NAME}` in it is filled in from `env`. */
export interface McpServerConfig {
  type?: 'stdio' | 'http' | 'streamable-http';
  description?: string;
  command?: string;
  args?: readonly string[];
  env?: Readonly<Record<string, string>>;
  url?: string;
  headers?: Readonly<Record<string, string>>;
}

/** In dollars per million tokens. */
export interface Price {
  input: number;
  /** Default: as `input`. */
  cachedInput?: number;
  output: number;
}

/** By model id. */
export type Prices = Readonly<Record<string, Price>>;

/** What to ask of an agent, and how to run it. Relative paths start at this process's current folder. */
export interface TurnOptions extends Omit<TurnRequest, 'cwd' | 'images' | 'mcpServers'> {
  /** The working folder. Default: the current one. */
  cwd?: string;
  /** PNG, JPEG, GIF or WebP files to attach. */
  images?: readonly string[];
  /** Text to send after the prompt, each labelled with its name. */
  attachments?: readonly Attachment[];
  /** Servers for this turn, by name. They run under a sandbox too, which does not confine them. */
  mcpServers?: Readonly<Record<string, McpServerConfig>>;
  /** Gives money, for the result and for `budgetUsd`, where the vendor reports tokens only. */
  prices?: Prices;
  /** The deadline for the whole turn. Default 30 minutes. */
  timeoutMs?: number;
  /** How long the vendor may be silent before the turn has `stalled`. Default 15 minutes. */
  idleTimeoutMs?: number;
  /** True lets only the stored login pay. False lets a key variable pay; left out, it does so with a warning. */
  subscriptionOnly?: boolean;
  /** The environment that the CLI inherits. Default: this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Run this executable, and not the adapter's. */
  binary?: string;
  /** Aborting it interrupts the turn. */
  signal?: AbortSignal;
  /** Answers for the calls that the policy marks `ask`. Without it, or if it throws, they are denied. */
  onApproval?: (request: ApprovalRequest) => boolean | Promise<boolean>;
  /** Sees every event at once, the ones before launch too. */
  onEvent?: (event: TurnEvent) => void;
}

/** A place with a file system of its own, in which a CLI can be started. */
export interface Enclosure {
  /** The words that go before a program's own, to start it there in this folder. */
  enter(cwd: string): string[];
  /** What goes before a path without links, for harn to reach the file that a program there sees. */
  root: string;
  /** A folder that is the same on both sides. */
  path: string;
}

/** What harn's own layers may watch besides. */
export interface TurnTaps {
  /** Where the CLI starts, and where its adapter reads. Default: on the machine as it is. */
  enclosure?: Enclosure;
  /** A request that no rule covers goes to `onApproval`, and is not denied. */
  asksWhenNoRuleApplies?: boolean;
  /** Nobody will read the turn's `events`, so none is kept for them. */
  keepsNoEvents?: boolean;
  /** What the caller knows to be off in the setup. It must not start a strict turn with any. */
  notices?: readonly Notice[];
  /** Called as soon as the vendor's process exists. `stop` ends the turn with that failure. */
  onStart?: (identity: ProcessIdentity, stop: (failure: Failure) => void) => void;
  /** Each line of the vendor's stdout, redacted: a parsed object, or a string if it was none. */
  onOutput?: (message: Record<string, unknown> | string) => void;
  /** The turn has its outcome, though the process may not have exited. */
  onOutcome?: () => void;
  /** All that passes between harn and the CLI. */
  onTraffic?: (entry: Traffic) => void;
}

/** One line of a rehearsal's trace. */
export type Traffic = { type: 'launch' | 'send' | 'output' | 'request' | 'end' } & Record<string, unknown>;
