import type { HarnError } from '../base/errors/harn-error.js';
import type { JsonSchema, Notice, Tool, Usage } from '../sdk/index.js';
import type { TurnOptions } from '../turn/options/types.js';

/** A workflow script, as a module. */
export interface Workflow<Result = unknown> {
  /** Its name and what it must achieve. */
  meta?: WorkflowMeta;
  /** The work. What it returns must be JSON. */
  default(context: WorkflowContext): Result | Promise<Result>;
}

export interface WorkflowMeta {
  /** Shown in lists and reports. */
  name: string;
  /** What the run is for. It goes into the proof. */
  objective?: string;
  /** The run fails unless each is satisfied. */
  acceptance?: readonly { id: string; statement: string }[];
}

/** What a script's default export receives. */
export interface WorkflowContext {
  /** One turn. Resolves to the text or, with `schema`, the validated value. Rejects with an `AgentError`. */
  agent: {
    <Value = unknown>(prompt: string, options: AgentOptions & { schema: JsonSchema }): Promise<Value>;
    (prompt: string, options?: AgentOptions): Promise<string>;
    /** The same call, resolving also to its session, spend, branch and what it did. */
    detailed<Value = string>(prompt: string, options?: AgentOptions): Promise<AgentResult<Value>>;
  };
  /** Runs the functions at once. Results keep their order, and a failed item is `null`. */
  parallel<Value>(thunks: Iterable<() => Value | Promise<Value>>): Promise<(Value | null)[]>;
  /** Takes each item through the stages without waiting for the other items. A failed item is `null`. */
  pipeline: Pipeline;
  /** Runs a shell command in a clean checkout. Its outcome is evidence with source `engine`. */
  check(command: string, options?: CheckOptions): Promise<CheckResult>;
  /**
   * Waits for a person. Where nobody can answer at once, the promise never settles: the run ends as `waiting`, and
   * the resume that follows the answer goes on from here.
   */
  approve: {
    (options: ApproveOptions & { rev: string }): Promise<ApproveResult & { commit: string }>;
    (options: ApproveOptions): Promise<ApproveResult>;
  };
  /** The script's own word, with source `workflow`. A later one with the same label replaces it. */
  evidence(evidence: EvidenceInput): void;
  /** Names the part of the run that begins now. */
  stage(title: string): void;
  /** Adds a line to the progress and the journal. */
  log(text: string): void;
  /** The run's `--arg` values. */
  args: Readonly<Record<string, string>>;
}

export type PipelineStage<Item, From, To> = (previous: From, item: Item, index: number) => To | Promise<To>;

export interface Pipeline {
  <I, A>(items: Iterable<I>, a: PipelineStage<I, I, A>): Promise<(A | null)[]>;
  <I, A, B>(items: Iterable<I>, a: PipelineStage<I, I, A>, b: PipelineStage<I, A, B>): Promise<(B | null)[]>;
  <I, A, B, C>(
    items: Iterable<I>,
    a: PipelineStage<I, I, A>,
    b: PipelineStage<I, A, B>,
    c: PipelineStage<I, B, C>,
  ): Promise<(C | null)[]>;
  <I>(items: Iterable<I>, ...stages: PipelineStage<I, never, unknown>[]): Promise<unknown[]>;
}

/** Relative paths start at the run's folder. The billing mode and the binary are the run's to choose. */
export interface AgentOptions extends Omit<TurnOptions, 'prompt' | 'subscriptionOnly' | 'binary' | 'env'> {
  /** Default: the run's. */
  adapter?: string;
  /** Names the agent in progress, reports and the proof. */
  label?: string;
  /** Tries in all, for failures that are retryable and replies that break the schema. Default 3. */
  maxAttempts?: number;
  /** Works in a git worktree of its own, whose changes harn commits to a branch. */
  isolation?: 'worktree';
  /** Where that worktree starts. Default `HEAD`. */
  rev?: string;
  /** Changes to the run's environment. `undefined` removes a variable. */
  env?: Readonly<Record<string, string | undefined>>;
}

export interface AgentResult<Value = string> {
  /** What `agent()` would have resolved to. */
  value: Value;
  /** The adapter's id. */
  adapter: string;
  /** Give it as `resume` to continue the conversation. */
  sessionId?: string;
  /** Of all its attempts, as far as the vendor reported it. */
  costUsd?: number;
  /** Of all its attempts, as far as the vendor reported it. */
  usage?: Usage;
  /** Holds a worktree agent's changes. */
  branch?: string;
  /** The tip of that branch. */
  commit?: string;
  /**
   * The files that were added, changed or removed, from the top of the repository and without ignored ones. Outside a
   * worktree, that includes what others changed while the agent ran. Absent where git could not tell.
   */
  changed?: string[];
  /** What was off in the setup of the attempt that answered. */
  notices: Notice[];
  /** The tool calls of that attempt. Absent only if the run was stored before harn kept them. */
  tools?: Tool[];
}

/** `code` is the failed turn's, or says why none started: `unsupported`, `usage`, `budget`, `limit` and so on. */
export interface AgentError extends HarnError {
  /** Whether the same call could succeed a little later. */
  retryable: boolean;
  /** Holds what a worktree agent had changed before it failed. */
  branch?: string;
}

export interface CheckOptions {
  /** The criteria that the outcome bears on. */
  acceptanceIds?: readonly string[];
  /** Default: the command. */
  label?: string;
  /** What to check out. Default: the work as it stands, with uncommitted and new files and no ignored ones. */
  rev?: string;
  /** Default 30 minutes. */
  timeoutMs?: number;
  /** The script only wants to know: a failure does not fail the run. It cannot bear on a criterion. */
  advisory?: boolean;
}

export interface CheckResult {
  /** Whether the command exited 0 in time. */
  ok: boolean;
  /** `null` when a signal or the deadline ended it. */
  exitCode: number | null;
  /** The last 256 KiB of stdout and stderr together. */
  output: string;
}

export interface ApproveOptions {
  /** What is asked, in a few words. It goes into the proof. */
  label: string;
  /** What the person reads, such as a plan or a diff. The answer holds for this very text. */
  show: string;
  /** A git revision. The answer holds for the commit that it names now. */
  rev?: string;
}

export interface ApproveResult {
  /** `false` when the person rejected it. What follows from that is for the script to decide. */
  approved: boolean;
  /** What the person wrote with the answer. */
  note?: string;
  /** The commit that `rev` named when it was shown. Act on this, since a branch can move. */
  commit?: string;
}

export interface EvidenceInput {
  /** What was judged. It goes into the proof. */
  label: string;
  /** `unknown` neither satisfies a criterion nor fails it. */
  status: 'passed' | 'failed' | 'unknown';
  /** The criteria that it bears on. */
  acceptanceIds?: readonly string[];
}
