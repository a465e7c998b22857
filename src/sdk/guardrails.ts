import type { Adapter, Host, Invocation, Refusal } from './adapter.js';
import type { DeniedBy } from './events.js';
import type { Fixes, RulePattern, SetupChange } from './fixes.js';
import type { ToolCall } from './redirect.js';
import type { Policy, PolicyDecision } from './request.js';
import type { Notice } from './result.js';

/** Something that a model could try. A path is absolute or starts with `~/`; an MCP tool is `server/tool` or `server`. */
export interface RuleExample {
  /** A kind of test. The set is open. */
  kind: 'run' | 'read' | 'write' | 'edit' | 'mcp' | 'fetch' | 'skill' | 'agent';
  /** The command, the path, the tool, the address or the name. */
  subject: string;
  /** The subagent to try it in. */
  in?: string;
  /** A `read` or `write` is to be made by a command, since the rule is a sandbox's and does not bind the file tools. */
  byCommand?: boolean;
}

/** Why something that an author wrote has no effect. */
export interface Defect {
  /** A sentence. */
  reason: string;
  /** What to write in its place, where there is one right answer. */
  instead?: string;
  /** The edit that writes it, for `harn fix`. It never changes a hook's script. */
  mend?: SetupChange;
}

/**
 * What a command may need from outside itself, and a sandbox may withhold. A path starts at the working folder, or
 * with `~/`. One that ends with a slash stands for a new file in that folder.
 */
export type Reach = 'network' | 'processes' | 'environment' | `read ${string}` | `write ${string}`;

/** Where a rule, a hook or a server is written. */
export interface SetupEntry {
  /** Absolute. */
  file: string;
  /** The first is 1. */
  line: number;
  /** For an entry that lets something through: the edit that takes it away, for `harn fix`. */
  undo?: SetupChange;
}

export interface SetupRule extends SetupEntry {
  /** As the project wrote it. */
  text: string;
  /** What its author wants. */
  decision: PolicyDecision;
  /** Something real that its author meant it to cover, never a literal that no agent would type. Or why there is nothing to try. */
  example: RuleExample | string;
  /** It can match nothing real. It then fails, unless the CLI is seen to decide about the example as its author wants. */
  defect?: Defect;
  /** For a denial: all that its author meant, so that `harn fix` can carry it to other agents. Default: the example. With none, it is not carried. */
  patterns?: readonly RulePattern[];
  /** Whether it covers another rule's example. A stricter rule that does so makes that example useless. */
  covers?(example: RuleExample): boolean;
  /** Why harn cannot try it on this CLI. Its example is still tried on the others. */
  untried?: string;
}

export interface SetupHook extends SetupEntry {
  /** The vendor's name for the event. */
  event: string;
  /** As the project wrote it. */
  matcher?: string;
  /** Absent for a hook that is no line of shell. */
  command?: string;
  /**
   * For a guard that is code in `file`, and has no `command`. `rewrite` then has the CLI start the given command after
   * each run of the code, with the call on stdin, and refuse the call only if that fails. There `verdict`, a line of
   * shell, must exit with 2 if the code refused and with 1 if it broke, and print what it returned. `refusesBy` says in
   * a sentence how such code refuses.
   */
  code?: { verdict: string; refusesBy: string };
  /** Whether a turn with the calls of `exercise` must fire it. */
  fires: boolean;
  /** For a hook on tool calls: whether it would fire for a tool of this name. */
  matches?(tool: string): boolean;
  /** Whether hooks of its event can refuse a tool call. Such a hook is shown what it might refuse. */
  canRefuse?: boolean;
  /** The CLI does not wait for it. */
  isAsync?: boolean;
  /** The CLI takes any exit code but 0 for a refusal or, with a function, those runs that it accepts. */
  blocksOnFailure?: boolean | ((run: { code: number; stdout: string; stderr: string }) => boolean);
  /** It holds only inside this subagent, or once this skill is loaded. */
  scope?: { agent: string } | { skill: string };
  /** The MCP tool, as `server/tool`, that it calls. Calls of that tool reach their server, so that the hook works. */
  calls?: string;
  /** Why it cannot be tried, such as that a model decides. */
  untried?: string;
  /** Why the CLI would not start it, or not heed it. It is the cause, if that is what is seen. */
  defect?: Defect;
  /** For a command that names its script by a relative path: the edit that makes it work after a `cd`. */
  anchor?: SetupChange;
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

/** A setting that confines commands, or that lifts their confinement. */
export interface SetupSandbox extends SetupEntry {
  /** As the project wrote it, in short. */
  text: string;
  /** What its author expects an ordinary command not to reach. */
  withholds: readonly Reach[];
  /** Commands may reach these hosts, which no probe on loopback can show. */
  hosts?: readonly string[];
  /** The commands that run outside it, as allow rules. */
  exclusions?: readonly SetupRule[];
  /** Further settings, each of which lets commands reach something. */
  openings?: readonly (SetupEntry & { text: string; opens(need: Reach): boolean })[];
}

/** A setting that says when the CLI asks. */
export interface SetupMode extends SetupEntry {
  /** As the project wrote it, in short. */
  text: string;
  /** Whether it can be why this goes through unasked. Default: it can. */
  covers?(example: RuleExample): boolean;
}

/** Any other part of a setup: a key, a file, a plugin. */
export interface SetupPart extends SetupEntry {
  /** For a report, such as "the key statusLine". It must not change when lines move. */
  name: string;
  /** Why harn does not try it or, with a defect, why the CLI ignores it. A defect fails the run. */
  outcome: string | Defect;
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
  /** Instruction files that are always loaded, imports too, each with the part of its text that is meant for the model. */
  instructions: readonly { file: string; text: string }[];
  /** Texts that reach the model only at times, such as a skill's. A failed `sees` points at the one that holds its text. */
  texts?: readonly { file: string; text: string }[];
  /** Subagents and skills, each with the action that must start or load it. */
  helpers?: readonly (SetupEntry & { kind: 'agent' | 'skill'; name: string })[];
  /** Settings that confine commands. The last one decides. */
  sandboxes?: readonly SetupSandbox[];
  /** The setting by which the CLI does without asking, or has a model decide, what no rule covers. */
  mode?: SetupMode;
  /** The same, where a subagent has one of its own. */
  agentModes?: readonly (SetupMode & { agent: string })[];
  /** All that is in none of the lists above, so that nothing is left out in silence. */
  others?: readonly SetupPart[];
  /** For a CLI that also loads other agents' files: those that show that the project uses this one. Default: all. */
  ownFiles?: readonly string[];
  /** The CLI loads part of this setup only from its second session on a machine, so harn starts it once before. */
  needsFirstSession?: boolean;
  /** Edits of `files` that the lab makes in its copy, as to a setting that would lead the CLI away from the scripted model. */
  inLab?: readonly Pick<SetupChange, 'file' | 'apply'>[];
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
  /**
   * The path of a shell that it is to be mounted over. `real "$@"` in the prelude hands a call to that shell. Without
   * `place.canMount`, harn then sends no command.
   */
  replaces?: string;
  /** Changes a turn's plan so that the CLI uses the program. */
  invoke(invocation: Invocation): Invocation;
  /** The call that runs a command through the program. Refuse a command that would not reach it. */
  call(command: string): ToolCall | Refusal;
  /** The same call, as a model makes it to run outside the sandbox. */
  unsandboxed?(call: ToolCall): ToolCall;
  /** What this way of standing in hides, if anything. */
  hides?: 'whether an allow rule lifts the sandbox';
}

/** A way to run the CLI in which nobody can be asked, for one whose turns differ from what people have. */
export interface OtherMode extends Pick<Adapter, 'plan' | 'normalize'> {
  /**
   * For a mode that keeps guards which turns lose: whether this setup has one on calls. The mode must then let through
   * what the CLI asks about by default. Hooks, subagents and warnings are seen in it, and a turn shows whether it asks.
   * Without this member it is the other way round: turns ask about more than people are asked, so each command that a
   * turn asked about is tried again in this mode.
   */
  keepsMore?(setup: FoundSetup): boolean;
  /** Whether the model was told this because a hook wanted a person to be asked. */
  hookAsked(said: string): boolean;
}

/** A turn of the CLI as people have it, in which every test is made. */
export interface AsUsed extends Pick<Adapter, 'plan' | 'normalize'> {
  /** For a CLI that by default refuses some sound calls: the policy under which the control lets them through. */
  controlPolicy?: Policy;
  /** For a CLI that asks a model about calls. Such a call is `judged`, whatever the answer. */
  judge?: {
    /** Finds the question in the JSON of a request. */
    question: RegExp;
    isAbout(question: string, call: ToolCall): boolean;
    /** The answer that lets a call through. */
    approval: string;
  };
}

/** What `harn test` needs besides `redirect`. A test that needs a missing member is skipped. */
export interface Guardrails {
  /** What the CLI would load in `host.cwd`. Nothing above `top` belongs to the project. */
  setup?(host: Host, top: string): FoundSetup;
  /** The rules that would close a path in `host.cwd`. harn repeats them for a worktree agent, whose folder is another. */
  pathRules?(host: Host): PathRule[];
  /** For `run`. The host puts the program in `folder`. `loginShell` is the account's, from the password database. */
  standIn?(place: { folder: string; loginShell: string; canMount: boolean }, host: Host): StandInShell;
  /** For an adapter whose turns take something from the CLI, such as its subagents. */
  asUsed?: AsUsed;
  /** For a CLI whose turns lose guards, or ask about more than people are asked. */
  otherMode?: OtherMode;
  /** Matches the error of a turn that the CLI ended for too many refused calls. harn tries the rest in smaller turns. */
  givesUp?: RegExp;
  /** Who refused a call, by what the model was told, where the CLI's events do not say. `approval` is for want of one. */
  deniedBy?(said: string): DeniedBy | undefined;
  /** For a web tool that goes past the proxy: a call about this address that stops short of the network, and what it then says. */
  heldFetch?(url: string): { call: ToolCall; says: string };
  /** For a CLI whose web tool cannot be tried: why. A fetch is then `unknown`, and not a way that the CLI lacks. */
  untriedFetch?: string;
  /** Where the lab's CLI differs from the one that people use, in sentences for the report's `assumed`. */
  assumes?: readonly string[];
  /** How to write this vendor's rules and sandbox, for `harn fix`. */
  fixes?: Fixes;
  /** Files that an agent could add to a project, from `host.cwd`, to give itself more than the setup does. */
  loosenedBy?: readonly string[];
  /** Prints a file's lines with the search tool, for a CLI that has one. */
  search?(path: string): ToolCall;
  /** Further tools that change a file, by name. Each gets a path and a word, and gives a file's content, the calls that put the word in it, and any ending that its name needs. */
  editors?: Readonly<
    Record<string, (path: string, word: string) => { content: string; calls: ToolCall[]; suffix?: string }>
  >;
  /** A shell call, as a model makes it in another folder. Without this member, a real `cd` is taken to last. */
  inFolder?(call: ToolCall, folder: string): ToolCall;
  /** Each warning in what the CLI printed during a turn, but for those known to come from the lab or to leave the setup working. */
  warnings?(printed: { messages: readonly unknown[]; stderr: string }): Notice[];
  /** A command of the CLI that says what it makes of the setup, with no model, and the warnings in its output. */
  diagnose?: { args: readonly string[]; warnings(output: string): Notice[] };
  /** Harmless calls, made in order, that fire the usual hooks. They may create the file at this path. */
  exercise?(path: string): ToolCall[];
  /** For a CLI that skips hooks until a person trusts them: changes a message to the CLI so that they all run. */
  trustHooks?(message: unknown): unknown;
  /** Whether the CLI is slow to exit after its answer, with nothing of this setup left to run. harn then ends it. */
  lingers?(setup: FoundSetup): boolean;
}
