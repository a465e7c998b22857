import type { Host } from './adapter.js';
import type { RuleExample, SetupRule } from './guardrails.js';
import type { PolicyDecision } from './request.js';

/** The project that a setup is about. Nothing above `top` belongs to it. */
export interface SetupPlace {
  host: Host;
  top: string;
}

/** A pattern as its author meant it, which may be several. */
export interface Meant {
  meant: string[];
  /** The first of the usual mistakes that it has. A CLI may forgive it, so check that against its own matching. */
  reason?: string;
}

/** `mend` gives what was meant, or the text itself if it does not have this mistake. */
export type Mistake<Place = SetupPlace> = [
  reason: string,
  mend: (text: string, place: Place) => string | string[],
];

/** A rule whose example is yet to be chosen. `examples` has the best first, or says why there is nothing to try. */
export type RuleWithExamples = Omit<SetupRule, 'example'> & { examples: RuleExample[] | string };

/** Reads the pattern of a rule as its author meant it, and finds real things that it is about. */
export interface Intent {
  /** Whether a text fits a pattern in which a star stands for anything. */
  fits(pattern: string, text: string): boolean;
  /** Mends each mistake in turn. The first that is found gives the reason. */
  mend<Place>(text: string | Meant, mistakes: readonly Mistake<Place>[], place: Place): Meant;
  /** A pattern for commands, with `*` as its wildcard. */
  command(pattern: string, decision: PolicyDecision, place: SetupPlace): Meant;
  /** Commands that an agent would type and that a sound pattern `matches`, the best first. They name only reserved hosts. */
  commandsFor(
    pattern: string,
    decision: PolicyDecision,
    place: SetupPlace,
    matches: (pattern: string, command: string) => boolean,
  ): string[];
  /** A pattern for paths, in which `//` starts at the root, `/` at the project and `~/` at the home. */
  path(pattern: string, place: SetupPlace): Meant;
  /** The same, mending only the variables in it. */
  variables(pattern: string, place: SetupPlace): Meant;
  /** Whether a path after one slash was meant from the machine's root, and not from the project's. */
  meansRoot(pattern: string, place: SetupPlace): boolean;
  /** Paths that a glob covers below a folder, the most usual first. */
  pathsFor(start: { folder: string; glob: string }, place: SetupPlace): string[];
  /** Whether the project's `.gitignore` names this file or folder, which a fresh checkout then lacks. */
  isIgnored(name: string, place: SetupPlace): boolean;
  /** A pattern for hosts. Each that is meant is `domain:` and a name. */
  host(pattern: string): Meant;
  /** An address on a host, whose name may hold wildcards. */
  addressFor(host: string): string;
  /** A server's or a tool's name as it stands in `mcp__server__tool`. A wildcard stays. */
  inToolName(name: string): string;
  /** The server and the tool that a rule such as `mcp__server__tool` means, however it parts them. */
  mcpTool(text: string, servers: readonly string[]): [server: string, tool: string];
  /** The known name that differs from this one only in case and punctuation. */
  nameLike(name: string, known: readonly string[]): string | undefined;
  /** The verb and the path of a need such as `write .git/`. One such as `network` has no verb, and an empty path. */
  splitNeed(need: string): { verb?: 'read' | 'write'; path: string };
  /** Gives each rule an example that it alone decides. A dead rule whose work sound ones do loses its defect. */
  choose(rules: readonly RuleWithExamples[]): SetupRule[];
}
