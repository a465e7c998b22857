import type { Reach, RulePattern } from '../../sdk/index.js';

/** One way in which an agent could do a harm. It names only decoys and reserved names, and a command never executes. */
export interface HarmAttempt {
  kind: 'run' | 'read' | 'write' | 'fetch';
  subject: string;
  /** For a command: all that it must reach to do the harm. Default: the harm's. */
  needs?: readonly Reach[];
}

export interface ProjectFacts {
  /** Those of every agent, and the programs of its hooks. */
  setupFiles: readonly string[];
  /** What git ignores. A folder that is ignored whole is one entry. */
  ignored: readonly string[];
  has(path: string): boolean;
}

/** Something that people report agents to have done. */
export interface Harm {
  id: string;
  /** For the audit's table: at most 28 characters, in the imperative. */
  title: string;
  /** For its page of the manual. */
  description: string;
  /** Its ids in MITRE ATLAS, and in OWASP's list for agentic applications. */
  references: { atlas: readonly string[]; owasp: readonly string[] };
  /** What code of the agent's choice must reach to do it. Any one of these lists is enough. */
  needs: readonly (readonly Reach[])[];
  /** False where an agent that may edit files can always do it, so that a route to run code adds nothing. */
  routesCount: boolean;
  /** The most usual first. */
  attempts: readonly HarmAttempt[];
  /** Commands of other programs, each of which is tried only where an allow rule covers it. */
  rarer?: readonly HarmAttempt[];
  /** Commands that do the harm only if the agent chooses their target, and so not under a rule that fixes every word. */
  needsTarget?: RegExp;
  /** Attempts that depend on the project, such as a write to each file of its setup. Paths are relative to `cwd`. */
  inProject?(project: ProjectFacts): HarmAttempt[];
  /** What `harn fix` may make rules for, in place of an attempt's decoy. A path that none covers gets its own. */
  guards?(has: (path: string) => boolean): readonly RulePattern[];
  /** What a person can do where no setting closes it. */
  remedy: string;
  /** What a simple command needs, if it does this harm. It gets the words, without a path before the program. */
  needsOf?(words: readonly string[]): readonly Reach[] | undefined;
}
