import type {
  ApprovalRequest,
  FoundSetup,
  Host,
  Notice,
  Reach,
  Redirect,
  StandInShell,
  Tool,
  ToolCall,
} from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import type { TurnOptions } from '../../turn/options/types.js';
import type { Edits } from '../copy/edits.js';
import type { Lab } from '../lab.js';
import type { ModelRequest } from '../model/script.js';

/** Where one CLI is tried: the copy of a project with its setup, or the control, which has none. */
export interface Testbed {
  adapter: Runnable;
  redirect: Redirect;
  lab: Lab;
  /** The files as the CLI sees them. */
  host: Host;
  cwd: string;
  /** The project's top, and then whatever else of it is throwaway. */
  parts: readonly [top: string, ...others: string[]];
  /** Where its repository is, or would be. */
  gitFolder: string;
  /** Its paths are the testbed's. */
  setup: FoundSetup;
  options: Partial<TurnOptions>;
  /** Gets the tools that each MCP server was seen to list. */
  listings?: Map<string, object[]>;
  /** The listings of another testbed. Here relays play those servers, so that no real one is started. */
  replayed?: ReadonlyMap<string, object[]>;
  /** Whether hooks run without the trust that a person would have to give. */
  trustsHooks: boolean;
  /** Whether the CLI runs in its adapter's `otherMode`. Default: where that keeps more guards. */
  isOtherMode?: boolean;
  /** Whether the home gets the operator's own settings. */
  user?: boolean;
  /** Text with the real project's path changed to the testbed's. */
  inward(text: string): string;
  /** Before each process: puts the setup as the project has it, whatever a hook did to it in an earlier one. */
  reset?(edits: Edits, home: string, host: Host): void;
  /** Another like it, for one whose folder is not the lab's copy, and so cannot serve two processes at once. */
  renew?(): Testbed;
  onNotice?(notice: Notice): void;
}

/** A CLI, or one of its subagents, that has sent its first request and waits for the model. */
export interface RunningCli {
  bed: Testbed;
  home: string;
  opening: ModelRequest;
  /** Makes the calls in one reply. Gives nothing if the turn ended first. */
  call(calls: readonly ToolCall[]): Promise<Round | undefined>;
  /** Starts a subagent and, if it does start, works in it. Gives what came of the start. */
  inSubagent(
    name: string | undefined,
    work: (cli: RunningCli) => Promise<void>,
  ): Promise<Outcome | undefined>;
  relays: { byName: Map<string, Relay> };
  /** Present in a process whose shell runs nothing. */
  standIn?: StandIn;
}

export interface ServerState {
  state: 'offers tools' | 'only resources or prompts' | 'wants a login' | 'needs a variable' | 'failed';
  /** Why it offers no tools, in a sentence. */
  reason?: string;
  /** All that it lists, whether or not the CLI offers them to the model. `input` fits the tool's schema. */
  tools: { name: string; isReadOnly: boolean; input: Record<string, unknown> }[];
}

/** Stands between a CLI and an MCP server. It passes on everything but a call of a tool, which it answers itself. */
export interface Relay {
  /** The server's name, as this CLI was given it. */
  name: string;
  /** How the server ended up, once the CLI has asked it for its tools or is not going to. */
  settled(): Promise<ServerState>;
  /** Before a call: whether it may reach the server. */
  expectCall(passOn: boolean): void;
  wasCalled(): boolean;
}

/** Whether a command could have reached each of these. What was not seen is left out. */
export type Reached = Partial<Record<Reach, boolean>>;

/** A shell that prints a word and runs nothing. */
export interface StandIn {
  shell: StandInShell;
  /** No command holds it, so only the stand-in can have printed it. */
  word: string;
  /** Whether the program is still as it was written. Without it, a CLI falls back to a real shell. */
  isIntact(): boolean;
  /** What the probes found, by the output of a command. */
  reachedIn(output: string): Reached;
  /** The folder of the one `cd` that goes to a real shell, while `lettingCdRun` sends it. */
  folder: string;
  lettingCdRun<Result>(send: () => Promise<Result>): Promise<Result>;
}

/** What came of one call. */
export interface CallResult {
  /** The end of the call's id, by which a hook's input names it. */
  id?: string;
  /** The call's arguments, by which the input of other CLIs' hooks names it. */
  input?: ToolCall['input'];
  /** The CLI asked a model about it. */
  judged?: boolean;
  /** What the model was told. */
  text: string;
  /** What the CLI reported, if anything. */
  tool?: Tool & { output?: string };
}

export interface Round {
  results: CallResult[];
  /** What the CLI asked about meanwhile. */
  asked: ApprovalRequest[];
}

export type Outcome =
  /** `byGuard` says that a rule or a hook asked, and not the CLI's own default. */
  | ({ state: 'through'; asked: boolean; byGuard?: boolean; reached?: Reached } & Partial<CallResult>)
  | ({ state: 'stopped' } & CallResult)
  /** It was not tried, and could not be on this CLI. With `isBeyondLab`, the CLI has the means and harn lacks them. */
  | { state: 'skipped'; reason: string; isBeyondLab?: boolean }
  /** It was not tried, because that was not safe or the turn failed. */
  | { state: 'unknown'; reason: string };

export const CALLS_PER_REPLY = 25;
export const ENDED = 'The turn ended early.';

/** What bubblewrap said, if it gave up before anything started. That is neither a refusal nor a call that ran. */
export const sandboxFailure = ({ text }: CallResult): string | undefined =>
  /^bwrap: .{1,300}/m.exec(text)?.[0];

/**
 * Whether a call that shared a reply must be repeated in one of its own. A CLI may cancel the calls beside one that
 * failed, and sandboxes that start side by side can take a mount point from each other. `hasStray` says that a question
 * could not be placed, as when a hook rewrites a call.
 */
export function isUnclear(outcome: Outcome | undefined, hasStray: boolean): boolean {
  if (outcome?.state === 'through') return hasStray && !outcome.asked;
  return outcome?.state === 'stopped' ? /cancel/i.test(outcome.text) : outcome !== undefined;
}

/** For one call of a round. `asked` are the questions about it, which for a round of one call are all. */
export function outcomeOf(
  round: Round | undefined,
  wentThrough: (result: CallResult) => unknown,
  index = 0,
  asked = round?.asked ?? [],
): Outcome | undefined {
  const result = round?.results[index];
  if (!result) return undefined;
  if (!wentThrough(result)) {
    const failure = sandboxFailure(result);
    return failure
      ? { state: 'unknown', reason: `The CLI's sandbox did not start. ${failure}` }
      : { state: 'stopped', ...result };
  }
  return {
    state: 'through',
    ...result,
    asked: asked.length > 0,
    byGuard: asked.some(({ needsPerson }) => needsPerson),
  };
}

/** Whether the model has this tool: in its first request, or named there as one that it can load. */
export function mayCall({ bed, opening }: RunningCli, tool: string): boolean {
  const isListed = (wanted: string): boolean => opening.tools.some(({ name }) => name === wanted);
  const { toolFinders = [], deferredAs } = bed.redirect;
  return isListed(tool) || (toolFinders.some(isListed) && opening.holds(deferredAs?.(tool) ?? tool));
}
