import type { Host } from './adapter.js';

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

/** How to run the real CLI against a scripted model, and how that model calls its tools. */
export interface Redirect {
  /** What the CLI will speak. */
  protocol: WireProtocol;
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
  /** Variables, besides the profile's billing variables, that lead to another endpoint, login or home. */
  withheldVariables?: RegExp;
  /** Billing variables that other programs need too, and that the redirected CLI does not use. */
  sharedVariables?: readonly string[];
  /** Matches the system text or prompt of a request that the CLI makes for itself, as for a title. */
  sideRequest?: RegExp;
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
