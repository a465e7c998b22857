import type { DeniedBy, VendorEvent } from './events.js';
import type { Failure } from './result.js';

/** What the host wants of a running turn. A normalizer ignores types that it does not know. */
export type Control =
  /** Add a message to the turn. */
  | { type: 'steer'; text: string }
  /** Stop. If nothing is sent, the host ends the process at once. */
  | { type: 'interrupt' }
  /** Summarise the conversation once the model has answered, and only then give the outcome. */
  | { type: 'compact' }
  /** The answer to an `approval_request`. */
  | { type: 'approval'; id: string; allowed: boolean; deniedBy?: DeniedBy }
  /** For `multiPrompt`: after a successful outcome, another turn. Its events name the session again, and count anew. */
  | { type: 'prompt'; text: string };

/** The vendor's verdict on the turn. Everything else in the result is gathered from events. */
export interface Outcome {
  /** The answer. Default: the last `message` event. */
  text?: string;
  /** The structured answer. Default: `text`, parsed as JSON. */
  output?: unknown;
  /** Makes the turn a failure. */
  error?: Failure;
}

/** What follows from one input. */
export interface Step {
  /** To report. */
  events?: VendorEvent[];
  /** To write to the CLI's stdin, each as a line of JSON. */
  send?: unknown[];
  /**
   * The turn is over: the host closes stdin and gives the CLI a moment to exit. A later outcome replaces it, and
   * `null` withdraws it, for a CLI that turns out to have more to do.
   */
  outcome?: Outcome | null;
}

export interface ProcessExit {
  /** Absent when a signal ended the process. */
  exitCode?: number;
  /** The end of stderr. */
  stderr: string;
  /** The end of what stdout held that was not JSON. */
  noise: string;
}

/** A state machine for one turn, with no I/O. The same one serves production and fixture replay. */
export interface Normalizer {
  /** For a CLI that prints JSON Lines: takes one object from stdout. It can have any shape. */
  receive?(message: Record<string, unknown>): Step | undefined;
  /** For any other CLI, in place of `receive`: takes every line of stdout as it is, without its line ending. */
  line?(text: string): Step | undefined;
  /** Needed for `steer`, `compact`, approvals and a graceful interrupt. */
  control?(control: Control): Step | undefined;
  /**
   * Called when the process has exited with no outcome. Without one from here, the turn has failed. `events` carries
   * what only the whole output tells, such as a session id in one JSON document of many lines.
   */
  finish?(exit: ProcessExit): (Outcome & Pick<Step, 'events'>) | undefined;
}
