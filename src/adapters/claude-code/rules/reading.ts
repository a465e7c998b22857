// What the readers of each tool's rules share.
import type { Host, PolicyDecision, RuleExample } from '../../../sdk/index.js';

/** The project that a rule is about. */
export interface Place {
  host: Host;
  top: string;
  /** The names of its MCP servers, subagents and skills. */
  names: Record<'mcp' | 'agent' | 'skill', readonly string[]>;
}

/** The text as its author meant it, which may be several, and why it is not read so. */
export interface Meant {
  meant: string[];
  reason?: string;
}

export interface Reading extends Partial<Meant> {
  /** The best first. Or why there is nothing to try. */
  examples: RuleExample[] | string;
  /** What the rule covers as it is written. */
  covers?(example: RuleExample): boolean;
}

/** Reads what stands between a rule's parentheses. */
export type Reader = (scope: string | undefined, decision: PolicyDecision, place: Place) => Reading;

/** `mend` gives what was meant, or the text itself if it does not have this mistake. */
export type Mistake = [reason: string, mend: (text: string, place: Place) => string | string[]];

/** Mends each mistake in turn. The first that is found gives the reason. */
export function mend(text: string, mistakes: readonly Mistake[], place: Place): Meant {
  return mistakes.reduce<Meant>(
    (before, [reason, mendOne]) => {
      const meant = before.meant.flatMap((each) => mendOne(each, place));
      return meant.join('\0') === before.meant.join('\0')
        ? before
        : { meant, reason: before.reason ?? reason };
    },
    { meant: [text] },
  );
}

/** `a{b,c}` as `ab` and `ac`. */
export function expandBraces(text: string): string[] {
  const [, before, list, after] = /^(.*?)(?<![$\\])\{([^{}]*,[^{}]*)\}(.*)$/s.exec(text) ?? [];
  return list?.split(',').map((each) => `${before}${each.trim()}${after}`) ?? [text];
}

/** Whether a text fits a pattern in which a star stands for anything. */
export function fits(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === pattern;
  let at = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

export const WORD = 'example';

/** Whether the project's `.gitignore` names this file or folder, which a fresh checkout then lacks. */
export const isIgnored = (name: string, { host, top }: Pick<Place, 'host' | 'top'>): boolean =>
  (host.readFile(`${top}/.gitignore`) ?? '')
    .split('\n')
    .some((line) => fits(line.trim().replace(/^(\*\*)?\/|\/\**$/g, ''), name));
