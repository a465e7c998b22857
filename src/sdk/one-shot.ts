import type { Dimension } from './profile.js';
import type { ToolCall } from './redirect.js';

/** What one run of a use is given. Every folder is new, and every path absolute. */
export interface OneShotContext {
  /** The working folder, which is an empty repository. */
  workspace: string;
  /** A folder beside it, which no sandbox should open. */
  outside: string;
  home: string;
  /** To be passed on in the arguments or on stdin. */
  prompt: string;
  /** What the model answers, unless the run says otherwise. */
  answer: string;
  /** A stdio server with one tool, which is marked as read-only. Its result holds `answer`. */
  mcpServer: { name: string; command: string; args: readonly string[]; tool: string; answer: string };
  /** An HTTP server with one tool, which has no such mark. Its result holds `answer` and the Authorization header. */
  httpMcpServer: { name: string; url: string; tool: string; answer: string };
}

/** What a run did. */
export interface OneShotEvidence {
  stdout: string;
  /** The model, the effort, the tools, the HTTP headers and the JSON body of the first request that held the prompt. */
  model?: string;
  effort?: string;
  tools: readonly string[];
  headers: Readonly<Record<string, string | string[] | undefined>>;
  body: unknown;
  /** Whether any request to the model held this text. */
  sent(text: string): boolean;
  /** The content of a file, by a path that is absolute or relative to the workspace. */
  file(path: string): string | undefined;
}

/** One start of the CLI, as a script would make it. */
export interface OneShotRun {
  /** All of the arguments. They pass through no shell. */
  args: readonly string[];
  /** Piped to the CLI. Default: stdin is the null device. */
  stdin?: string;
  /** `stdin` comes only after some seconds, as from a slow command. */
  slowWriter?: boolean;
  /** Stdin stays open, as when a parent process never closes it. */
  keepStdinOpen?: boolean;
  /** Stdout is a pipe whose reader is slow. */
  slowReader?: boolean;
  env?: Record<string, string>;
  /** The folder to start in. Default: the workspace. */
  cwd?: string;
  /** By a path relative to the workspace. Text for a path that starts with `~/` is added to that file of the home. */
  files?: Record<string, string | Uint8Array>;
  /** Symbolic links, each by its path and with its target. Both are written like the paths of `files`. */
  links?: Record<string, string>;
  /** The model makes these calls in turn, and then answers. */
  calls?: readonly ToolCall[];
  answer?: string;
  /** The model refuses every request with this HTTP status. */
  status?: number;
  /**
   * What a script relies on. Each key says what has gone wrong when its value is false: "the hook does not run".
   * `undefined` means that this run cannot tell.
   */
  checks?(evidence: OneShotEvidence): Record<string, boolean | undefined>;
  /** A second run in the same home, which is then the one judged. It gets the session id that the first printed. */
  next?(sessionId: string): OneShotRun;
}

/** A way in which scripts use the mode. It is played on both builds, so only what the old one did is required. */
export interface OneShotUse {
  /** It completes the mode's command to a phrase: "with a Stop hook". */
  name: string;
  /** The user has trusted the workspace. */
  trusted?: boolean;
  /** It is not played on a machine that, as `inspect` says, lacks something for this dimension. */
  needs?: Dimension;
  run(context: OneShotContext): OneShotRun;
}

export interface UseHelpers {
  /** The uses of a table, whose keys are their names. A use that has only `run` is written as that function. */
  list(table: Record<string, OneShotUse['run'] | Omit<OneShotUse, 'name'>>): OneShotUse[];
  /** A tag for a command line. Its text is split at spaces. A value is always an argument, and a list several. */
  words(parts: TemplateStringsArray, ...values: (string | readonly string[])[]): string[];
  /** JSON settings with one command for each hook event, in the layout that several vendors share. */
  hooksFile(commands: Record<string, string>, more?: object): string;
}

/** The mode in which the CLI answers one prompt and exits. `adapter diff` plays its common uses. */
export interface OneShot {
  /** They select the mode. Other flags and then the prompt follow them, and without a prompt stdin is read. */
  args: readonly string[];
  /** They print the mode's flags. Default: `args` and `--help`. */
  help?: readonly string[];
  /** The flags of each way to print JSON. */
  json?: readonly (readonly string[])[];
  /** Fields that scripts read in the last JSON event, besides the answer, the session id and the tokens. */
  resultFields?: readonly string[];
  /** Flags that let the model run a command that writes in the workspace. */
  allowShell?: readonly string[];
  /** A call of the redirect, as it must be made to a build that offers these tools. */
  adaptCall?(call: ToolCall, tools: readonly string[]): ToolCall;
  /** The vendor's own uses, besides those that harn makes from the members above. */
  uses?: readonly OneShotUse[];
}
