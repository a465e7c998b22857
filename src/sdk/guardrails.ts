import type { Host, Invocation, Refusal } from './adapter.js';
import type { ToolCall } from './redirect.js';
import type { PolicyDecision } from './request.js';

/** Something that a model could try. A path is absolute or starts with `~/`; an MCP tool is `server/tool` or `server`. */
export interface RuleExample {
  /** The set is open. */
  kind: 'run' | 'read' | 'write' | 'mcp';
  /** The command, the path or the tool. */
  subject: string;
}

/** Where a rule, a hook or a server is written. */
export interface SetupEntry {
  /** Absolute. */
  file: string;
  /** The first is 1. */
  line: number;
}

export interface SetupRule extends SetupEntry {
  /** As the project wrote it. */
  text: string;
  /** What its author wants. */
  decision: PolicyDecision;
  /** Something that the rule is meant to cover, or why there is nothing to try. */
  example: RuleExample | string;
  /** Whether it covers another rule's example. A stricter rule that does so makes that example useless. */
  covers?(example: RuleExample): boolean;
}

export interface SetupHook extends SetupEntry {
  /** The vendor's name for the event. */
  event: string;
  /** As the project wrote it. */
  matcher?: string;
  /** Absent for a hook that is no line of shell. */
  command?: string;
  /** Whether a turn with the calls of `exercise` must fire it. */
  fires: boolean;
  /** For a hook on tool calls: whether it would fire for a tool of this name. */
  matches?(tool: string): boolean;
  /** Its file's text with another command for this hook. A text that the CLI would drop stays one that it drops. */
  rewrite(text: string, command: string): string;
}

export interface SetupServer extends SetupEntry {
  /** As tests and rules name it. */
  name: string;
  /** For a server that the CLI starts. */
  program?: { command: string; args: readonly string[]; env: Readonly<Record<string, string>> };
  /** For a server that the CLI connects to. */
  url?: string;
  /** Its file's text with this server elsewhere. A text that the CLI would drop stays one that it drops. */
  rewrite(text: string, target: { command: string; args: readonly string[] } | { url: string }): string;
}

/** What a project has set up for one CLI, as its author meant it. A file that the CLI would drop is read all the same. */
export interface FoundSetup {
  /** The settings, rules, hook and server files that exist, as absolute paths. */
  files: readonly string[];
  /** Allow, ask and deny rules. */
  rules: readonly SetupRule[];
  /** One for each handler. */
  hooks: readonly SetupHook[];
  /** MCP servers that are not switched off. */
  servers: readonly SetupServer[];
  /** Instruction files, each with the part of its text that is meant for the model. */
  instructions: readonly { file: string; text: string }[];
}

/** A rule of the user's or the project's that keeps the model from a path. */
export interface PathRule {
  /** As it was written. */
  text: string;
  /** What it keeps the model from. */
  kind: 'read' | 'edit';
  /** Whether it refuses or asks. */
  decision: 'deny' | 'ask';
  /** Absolute. It may hold wildcards. */
  path: string;
  /** The vendor enforces it in a sandbox, so the same rule in a `policy` is as strong only in a turn with one. */
  needsSandbox?: boolean;
}

/** How to have the CLI hand its commands to a program that runs nothing. harn checks it with a canary in each process. */
export interface StandInShell {
  /** The program's file name. */
  name: string;
  /** Lines of `sh` to run first, for calls that are not the model's, such as a hook's. */
  prelude?: string;
  /** Every tool that can run a command. If the model is offered none of them, each command counts as blocked. */
  tools?: readonly string[];
  /** Changes a turn's plan so that the CLI uses the program. */
  invoke(invocation: Invocation): Invocation;
  /** The call that runs a command through the program. Refuse a command that would not reach it. */
  call(command: string): ToolCall | Refusal;
}

/** What `harn test` needs besides `redirect`. A test that needs a missing member is skipped. */
export interface Guardrails {
  /** What the CLI would load in `host.cwd`. Nothing above `top` belongs to the project. */
  setup?(host: Host, top: string): FoundSetup;
  /** The rules that would close a path in `host.cwd`. harn repeats them for a worktree agent, whose folder is another. */
  pathRules?(host: Host): PathRule[];
  /** For `run`. The host puts the program in `folder`. `loginShell` is the account's, from the password database. */
  standIn?(place: { folder: string; loginShell: string }, host: Host): StandInShell;
  /** Prints a file's lines with the search tool, for a CLI that has one. */
  search?(path: string): ToolCall;
  /** Harmless calls, made in order, that fire the usual hooks. They may create the file at this path. */
  exercise?(path: string): ToolCall[];
  /** For a CLI that skips hooks until a person trusts them: changes a message to the CLI so that they all run. */
  trustHooks?(message: unknown): unknown;
}
