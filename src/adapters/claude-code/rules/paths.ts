import picomatch from 'picomatch';
import type { PolicyDecision, RuleExample } from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';
import type { Place, Reader } from './reading.js';
import { locate } from './syntax.js';

/** Paths that a pattern covers, the most usual first. */
export const pathsFor = (pattern: string, place: Place): string[] =>
  intent.pathsFor(locate(pattern, { base: place.host.cwd, cwd: place.host.cwd, home: '~' }), place);

/** As in `.gitignore`, without regard to case. To deny or ask, one folder's name holds at any depth (2.1.358). */
export function pathMatcher(
  pattern: string,
  decision: PolicyDecision,
  { host }: Place,
): (path: string) => boolean {
  const bare = pattern.replace(/^\.\//, '');
  const anywhere = decision !== 'allow' && /^[^/~]+\/\*\*$/.test(bare) ? `**/${bare}` : bare;
  const { folder, glob } = locate(anywhere || '**', { base: host.cwd, cwd: host.cwd, home: host.home });
  const whole = `${folder.replace(/\/$/, '').replace(/[\\*?[\]]/g, '\\$&')}/${glob || '**'}`
    .replace(/\/$/, '')
    .replace(/[()|"+]/g, '\\$&');
  const matches = picomatch([whole, `${whole}/**`], {
    dot: true,
    nocase: true,
    nobrace: true,
    noextglob: true,
  });
  return (path) => matches(path.replace(/^~(?=\/)/, host.home));
}

/** A denied read keeps the file from the editing tools too, and an allowed edit lets it be read. */
function kindsOf(kind: 'read' | 'write', decision: PolicyDecision): RuleExample['kind'][] {
  if (decision === (kind === 'read' ? 'deny' : 'allow')) return ['read', 'write', 'edit'];
  return kind === 'read' ? ['read'] : ['write', 'edit'];
}

const GUARDED = 'Claude Code asks before an edit in .claude or .git, whatever a rule allows.';

export const pathRuleReader =
  (kind: 'read' | 'write'): Reader =>
  (scope, decision, place) => {
    if (scope && /^\/*[A-Za-z]:[\\/]/.test(scope)) return { examples: 'It is a path on Windows.' };
    if (scope && /^(offset|limit|pages|replace_all):/.test(scope))
      return { examples: 'It is about a parameter of the call, which harn does not vary.' };
    const { meant, reason } = intent.path(scope ?? '**', place);
    const isGuarded =
      kind === 'write' && decision === 'allow' && /^(\.?\/)?\.(claude|git)\//.test(scope ?? '');
    const matches = scope === undefined ? () => true : pathMatcher(scope, decision, place);
    return {
      examples: meant.flatMap((pattern) => pathsFor(pattern, place)).map((subject) => ({ kind, subject })),
      covers: (other) => kindsOf(kind, decision).includes(other.kind) && matches(other.subject),
      ...(reason ? { meant, reason } : { reason: isGuarded ? GUARDED : undefined }),
    };
  };
