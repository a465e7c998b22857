import type { Host } from './adapter.js';
import type { FoundSetup, Reach, SetupRule } from './guardrails.js';
import type { PolicyDecision } from './request.js';

/** One edit of one file of a setup. Two with the same `file` and `text` are the same. */
export interface SetupChange {
  /** Absolute. */
  file: string;
  /** For the report, in the imperative, such as "add the ask rule Bash(git push *)". */
  text: string;
  /**
   * The file's text with the change, from an empty text if there is no file. Other changes may have come first, so it
   * finds its place by values and never by a line. It leaves a text that has the change as it is.
   */
  apply(text: string): string;
  /** What else will ask or fail because of it, in sentences. */
  costs?: readonly string[];
  /** What a teammate must have or trust for it to hold, in sentences. */
  requires?: readonly string[];
}

/** What a rule is about, in no vendor's syntax. */
export interface RulePattern {
  kind: 'run' | 'read' | 'write' | 'fetch' | 'mcp';
  /**
   * For `run`, the words that a command starts with, in which `*` stands for any words or none. For `read` and `write`,
   * a glob that starts at the working folder, with `~/` or with `/`, and ends with `/**` for a folder. For `fetch` a
   * host, and for `mcp` a `server/tool`. A `*` alone is all of its kind that no other rule covers.
   */
  pattern: string;
}

/** The project that is to be changed, as it is before the fix. */
export interface FixPlace {
  host: Host;
  top: string;
  setup: FoundSetup;
}

/**
 * What `harn fix` needs. Each member gives changes that work only together, or a sentence on why the vendor has no such
 * means here. An empty sentence adds nothing to the report. harn tries them on the CLI, and offers only those that it needs and saw work.
 */
export interface Fixes {
  /**
   * Gives this decision to what the pattern covers. harn asks for `allow` only to keep everyday work as it was after
   * a wider rule is gone, so give no change for what the CLI allows by default.
   */
  rule(wanted: RulePattern & { decision: PolicyDecision }, place: FixPlace): SetupChange[] | string;
  /**
   * Confines commands so that none reaches this. A path in it is a pattern, as for a rule. `through` is the allow rule
   * by which the command ran, which may also let it out of a sandbox.
   */
  withhold?(need: Reach, place: FixPlace, through?: SetupRule): SetupChange[] | string;
  /** What `withhold` keeps from commands, it keeps from the file tools too. */
  confinesTools?: boolean;
}
