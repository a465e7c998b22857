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
  /** The scripted server, such as `http://127.0.0.1:4000`, with no path. */
  url: string;
  /** A dummy key. */
  key: string;
  /** The scenario's own, empty home. */
  home: string;
  /** A folder that all scenarios of one rehearsal share, for a CLI that unpacks itself. */
  cache: string;
  /** Folders whose project settings the CLI is to load as if the operator had trusted them. Since SDK 1.1. */
  trusted?: readonly string[];
}

/** How to run the real CLI against a scripted model, and how that model calls its tools. */
export interface Redirect {
  /** What the CLI will speak. */
  protocol: WireProtocol;
  /** Points the CLI at the server and switches its telemetry off. `files` are relative to the home. */
  configure(target: RedirectTarget): { env?: Record<string, string>; files?: Record<string, string> };
  /** A model that is not the default: the id to ask for and, if it differs, the id that requests then carry. */
  model: { id: string; onWire?: string };
  /** Runs a shell command and waits for it. */
  shell(command: string): ToolCall;
  /** Creates a file, at an absolute path, with the edit tool. */
  write(path: string, content: string): ToolCall;
  /** Reads a file, at an absolute path, for a CLI that has a tool for it. Since SDK 1.1. */
  read?(path: string): ToolCall;
  /** Calls a tool of an MCP server. Since SDK 1.1. */
  mcp?(server: string, tool: string, input: Record<string, unknown>): ToolCall;
  /** Gives a structured answer, where the vendor takes it through a tool and not as text. */
  structured?(value: Record<string, unknown>): ToolCall;
}
