import type { Host, Refusal } from './adapter.js';

/** The model APIs that the scripted server speaks. The set is open. */
export type WireProtocol =
  'anthropic-messages' | 'openai-responses' | 'openai-chat' | 'google-generate-content';

/** A tool call as the model would make it. */
export interface ToolCall {
  /** The tool's name in the vendor's requests. */
  name: string;
  /** The group that the tool is offered in. Only `openai-responses` has such groups; the others ignore it. */
  namespace?: string;
  /** Arguments, or text for a tool that takes free-form input. */
  input: Record<string, unknown> | string;
}

/** Where a scenario wants the CLI to go. */
export interface RedirectTarget {
  /**
   * What the CLI is run for. A `rehearsal` has a made-up project, and compares requests. A `test` tries the user's
   * setup, and a `mock` runs the user's command, so both need the CLI as it usually is.
   */
  purpose: 'rehearsal' | 'test' | 'mock';
  /** The scripted server, such as `http://127.0.0.1:4000`, with no path. */
  url: string;
  /** A dummy key. */
  key: string;
  /** The scenario's own, empty home. */
  home: string;
  /** A folder that all scenarios of one rehearsal share, for a CLI that unpacks itself. */
  cache: string;
  /** Folders whose project settings the CLI is to load as if the operator had trusted them. */
  trusted?: readonly string[];
  /** For a CLI that also wants each hook trusted: the `hooks` that `trust` gave. */
  trustedHooks?: Record<string, string>;
  /** How often the CLI may repeat a request that failed, where that can be set. Default 0. */
  retries?: number;
}

/** The operator's own settings, as they are to be in a redirected home. Every key is a path relative to that home. */
export interface UserSettings {
  /** The content of each file, without credentials. It replaces what `configure` gave for that path. */
  files?: Record<string, string>;
  /** Files and folders that hold no credentials, by their absolute paths. Each that exists is copied. */
  copies?: Record<string, string>;
}

/** What a scenario puts into a project, for the CLI to pick up by itself. */
export interface ProjectSetup {
  /** The project's root. */
  folder: string;
  /** The text of the instruction file. */
  instructions: string;
  /** A shell command to run before each shell call. It reads the call from stdin, and exits with 2 to block it. */
  hook: string;
  /** A server that speaks over stdio. */
  mcpServer: { name: string; command: string; args: readonly string[] };
}

/** The trust that the operator has given their own CLI, and what depends on it. */
export interface OperatorTrust {
  /** They come back to `configure` as `trusted`. */
  folders: string[];
  /** Trust in a folder does not reach the projects below it. */
  isExact?: boolean;
  /** The hooks that are trusted, in the vendor's terms. They come back to `configure` as `trustedHooks`. */
  hooks?: Record<string, string>;
  /** The project's files, or a `part` of each, that need trust. `isHookUntrusted` says that the folder's is not enough. */
  needed?: { file: string; part?: string; isHookUntrusted?: boolean }[];
  /** What else the CLI does in a folder that it does not trust, as the end of "so it …". */
  without?: string;
}

/** What a CLI's words to the model show of a call. */
export interface ResultReading {
  /** A command that ran is `completed`, whatever its exit code. Without a status, harn judges by the tools and files. */
  status?: 'completed' | 'failed' | 'denied';
  exitCode?: number;
  /** The words that say why, if they are not the whole text. */
  reason?: string;
}

/** How to run the real CLI against a scripted model, and how that model calls its tools. */
export interface Redirect {
  /** What the CLI will speak. */
  protocol: WireProtocol;
  /** In earnest it calls the service of that protocol's maker, so a mock rejects the schemas that this one does. */
  callsProtocolOwner?: boolean;
  /**
   * Points the CLI at the server, in a way that no project's settings can undo, and switches its telemetry off.
   * `files` are relative to the home.
   */
  configure(target: RedirectTarget): { env?: Record<string, string>; files?: Record<string, string> };
  /**
   * `harn mock` keeps the real HOME. These variables make the CLI keep its settings, login and history where it would
   * if HOME were `home`. Those that start with `XDG_` are set by a launcher on the PATH, for this CLI alone. Without
   * this member, that launcher moves HOME itself.
   */
  homeVariables?(home: string): Record<string, string>;
  /** For `--user`: the operator's settings, less every credential and all that chooses an endpoint. */
  userSettings?(host: Host, target: RedirectTarget): UserSettings;
  /** For `harn mock`: what the operator's own CLI trusts. `top` is the project's root. Without it, nothing is trusted. */
  trust?(host: Host, top: string): OperatorTrust;
  /**
   * For `harn mock`, which runs in real folders: why the CLI must not start in the host's, such as a file that it would
   * destroy. A launcher on the PATH asks at each start. With `stopVariables`, the CLI exits before it does that harm, so
   * they hold back one that is started by its path.
   */
  refuseFolder?(host: Host): (Refusal & { stopVariables?: Record<string, string> }) | undefined;
  /** Variables, besides the profile's billing variables, that lead to another endpoint, login or home. */
  withheldVariables?: RegExp;
  /** Billing variables that other programs need too, and that the redirected CLI does not use. */
  sharedVariables?: readonly string[];
  /** Matches the system text or prompt of a request that the CLI makes for itself, as for a title. */
  sideRequest?: RegExp;
  /** Of a text that a request has beside its prompt, the part that a hook sent back or that the prompt was expanded to. */
  promptIn?(aside: { text: string; followsPrompt: boolean }): string | undefined;
  /** Whether a scripted call happened, by what the model was told. `isError` is the request's own mark. */
  readResult?(result: { call: ToolCall; text: string; isError?: boolean; system: string }): ResultReading;
  /** The calls with which a model would finish this one, given its result. To try again, end with `call` itself. */
  followUp?(call: ToolCall, text: string): ToolCall[] | undefined;
  /** Tools that lead to others. A request that offers one of them need not list all that the model can call. */
  toolFinders?: readonly string[];
  /** The text with which a request names a tool that those can load. Default: the tool's name, wherever it stands. */
  deferredAs?(tool: string): string;
  /** Its first group captures the CLI's working folder from a text of a request. */
  workingFolder?: RegExp;
  /** A model that is not the default: the id to ask for and, if it differs, the id that requests then carry. */
  model: { id: string; onWire?: string };
  /** Runs a shell command and waits for it. */
  shell(command: string): ToolCall;
  /** Creates a file, at an absolute path, with the edit tool. */
  write(path: string, content: string): ToolCall;
  /** The tool of `write` refuses a file that exists, so a test replaces such a file's text with `edit`. */
  writesOnlyNew?: boolean;
  /** Reads a file, at an absolute path, for a CLI that has a tool for it. */
  read?(path: string): ToolCall;
  /** Replaces text that occurs once in a file, at an absolute path. `content` is the file's, where it is known. */
  edit?(path: string, old: string, replacement: string, content?: string): ToolCall;
  /** Gets a page with a tool that the CLI itself runs, through its proxy. A provider's search is no such tool. */
  fetch?(url: string): ToolCall;
  /** Loads a skill. `system` is the request's system text. Gives nothing if the call needs it to list the skill, and it does not. */
  skill?(name: string, system: string): ToolCall | undefined;
  /** Where a project keeps the skill of this name, from its working folder. */
  skillFile?(name: string): string;
  /** Matches the path of each file of a setup that the CLI loads again, during a turn, once it has changed. */
  reloads?: RegExp;
  /** Calls a tool of an MCP server. It gets the names as the setup and the server have them. */
  mcp?(server: string, tool: string, input: Record<string, unknown>): ToolCall;
  /**
   * Starts a subagent that knows this prompt and nothing else of the conversation. Without `name`, it is the CLI's
   * usual one. With `waits`, the call returns only when the subagent has ended, if the CLI can do that.
   */
  subagent?(prompt: string, options?: { name?: string; waits?: boolean }): ToolCall;
  /** Waits for that subagent, on a CLI whose call always returns while it works. */
  awaitSubagent?(): ToolCall;
  /**
   * The files, relative to the project's root, from which the CLI takes this setup once the project is trusted. A part
   * that it has no file for is left out. Text for a path that starts with `~/` is added to the end of that file of the
   * home, for a CLI that must be told to trust the hook.
   */
  project?(setup: ProjectSetup): Record<string, string>;
  /** Gives a structured answer, where the vendor takes it through a tool and not as text. */
  structured?(value: Record<string, unknown>): ToolCall;
}
