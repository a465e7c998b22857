// What the readers of each tool's rules share.
import type { Host, Meant, PolicyDecision, RuleExample } from '../../../sdk/index.js';

/** The project that a rule is about. */
export interface Place {
  host: Host;
  top: string;
  /** The names of its MCP servers, subagents and skills. */
  names: Record<'mcp' | 'agent' | 'skill', readonly string[]>;
}

export interface Reading extends Partial<Meant> {
  /** The best first. Or why there is nothing to try. */
  examples: RuleExample[] | string;
  /** What the rule covers as it is written. */
  covers?(example: RuleExample): boolean;
}

/** Reads what stands between a rule's parentheses. */
export type Reader = (scope: string | undefined, decision: PolicyDecision, place: Place) => Reading;

export const WORD = 'example';
