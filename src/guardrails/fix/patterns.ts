import picomatch from 'picomatch';
import type { RulePattern } from '../../sdk/index.js';
import { matchesWildcards } from '../../sdk/kit/rules/patterns.js';

type Tried = { kind: string; subject: string };

/** An edit is a write to any rule. */
export const kindOf = ({ kind }: Tried): string => (kind === 'edit' ? 'write' : kind);

export function covers({ kind, pattern }: RulePattern, tried: Tried): boolean {
  if (kind !== kindOf(tried)) return false;
  if (kind === 'read' || kind === 'write') return picomatch.isMatch(tried.subject, pattern, { dot: true });
  if (kind !== 'run') return matchesWildcards(pattern, URL.parse(tried.subject)?.hostname ?? tried.subject);
  return [pattern, pattern.replaceAll(' * ', ' ')].some((each) =>
    matchesWildcards(`${each} *`, `${tried.subject} `),
  );
}

/** A folder that holds one agent's setup and nothing else, or that of git's hooks. */
const SETUP_FOLDER = /^(\.(git|github|config)\/[^/]+|\.(?!(git|github|config)\/)\w[^/]*)\//;

const KEY_NAME = /[^/]+(?=\.(key|pem)$)/;

/** What to make a rule for, so that it covers a path and its like. The widest comes first, and none names a decoy. */
export function pathPatterns(kind: 'read' | 'write', path: string, guards: readonly RulePattern[]): string[] {
  const known = guards.find((guard) => covers(guard, { kind, subject: path }));
  if (known) return [known.pattern];
  const folder = kind === 'write' ? SETUP_FOLDER.exec(path)?.[0] : undefined;
  // A teammate's key has another name.
  const keys = kind === 'read' && KEY_NAME.test(path) ? [path.replace(KEY_NAME, '*')] : [];
  return [...(folder ? [`${folder}**`] : []), ...keys, ...(path.includes('harn-decoy') ? [] : [path])];
}
