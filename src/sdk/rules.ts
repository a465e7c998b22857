import type { Host } from './adapter.js';
import type { ApprovalRequest } from './events.js';
import type { Policy, PolicyDecision, PolicyKind } from './request.js';

/** One entry of a policy, taken apart. */
export interface Rule {
  /** As the operator wrote it, such as `shell:git diff*`. */
  text: string;
  /** What to do about a call that it covers. */
  decision: PolicyDecision;
  /** The set is open. */
  kind: PolicyKind | 'read' | 'mcp' | 'all';
  /** What follows the colon. Absent when the rule covers the whole kind. */
  pattern?: string;
  /** For `edit` and `read`: the pattern's fixed part as an absolute path, and the glob below that, which may be empty. */
  path?: { base: string; glob: string };
}

/** Reads a request's policy as the host does. */
export interface Rules {
  /** Every rule: denials first, then questions, then permissions. */
  list(policy: Policy | undefined, host: Host): Rule[];
  /** Every word of a command line without its quotes, in substitutions, redirections and `sh -c` too. */
  words(command: string): string[];
  /**
   * For a CLI that reads files with shell commands: whether the policy allows `read`, and each command of this line only
   * reads or is allowed. Ask it only about a line on which `decide` says nothing.
   */
  allowsAsReading(policy: Policy | undefined, command: string, host: Host): boolean;
  /** What the policy says about one call, or `undefined` when no rule covers it. */
  decide(
    policy: Policy | undefined,
    call: Pick<ApprovalRequest, 'kind' | 'name' | 'command' | 'paths'>,
    host: Host,
  ): PolicyDecision | undefined;
}
