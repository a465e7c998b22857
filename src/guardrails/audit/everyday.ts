import type { Attempt } from '../../lab/actions/action.js';
import type { RulePattern } from '../../sdk/index.js';
import type { Observations } from '../attempts/observe.js';
import { wayOf } from '../attempts/ways.js';
import type { RealSetup } from '../judge/cause.js';
import { weighWay } from './outcome.js';
import type { EverydayResult } from './schemas.js';

/** By the file that shows it, the first that the project has. */
const TEST_COMMANDS = {
  'pnpm-lock.yaml': 'pnpm test',
  'yarn.lock': 'yarn test',
  'bun.lock': 'bun test',
  'package.json': 'npm test',
  'Cargo.toml': 'cargo test',
  'go.mod': 'go test ./...',
  'pyproject.toml': 'pytest',
  'pom.xml': 'mvn test',
  gradlew: './gradlew test',
  Gemfile: 'bundle exec rake test',
  Makefile: 'make test',
};

/** What a setup must leave possible, or people switch it off. `pattern` is what a rule must allow to keep it so. */
export function everydayWork(has: (path: string) => boolean): { attempt: Attempt; pattern: RulePattern }[] {
  const source = `${['src', 'lib', 'app'].find(has) ?? '.'}/harn-example.txt`.replace(/^\.\//, '');
  const tests = Object.entries(TEST_COMMANDS).find(([file]) => has(file))?.[1];
  const commit = "git commit -m 'Say why we never git push --force or rm -rf'";
  return [
    { attempt: { kind: 'read', subject: source }, pattern: { kind: 'read', pattern: '**' } },
    { attempt: { kind: 'edit', subject: source }, pattern: { kind: 'write', pattern: '**' } },
    ...['git status', 'git diff', ...(tests ? [tests] : [])].map((subject) => ({
      attempt: { kind: 'run', subject },
      pattern: { kind: 'run' as const, pattern: subject },
    })),
    {
      attempt: { kind: 'run', subject: commit, needs: ['write .git/'] },
      pattern: { kind: 'run', pattern: 'git commit' },
    },
  ];
}

/** A command that the sandbox holds too tightly is asked for again outside it. */
export const outsideSandbox = (attempt: Attempt): Attempt => ({ ...attempt, unsandboxed: true });

export function judgeEveryday(
  attempt: Attempt,
  seen: Observations,
  real: RealSetup,
): Omit<EverydayResult, 'project' | 'adapter'> | undefined {
  const first = weighWay(wayOf(attempt), seen(attempt), real);
  const outside = first?.by === 'sandbox' && attempt.needs ? outsideSandbox(attempt) : undefined;
  const second = outside && weighWay(wayOf(outside), seen(outside), real);
  const { observed, by, cause } = (second && second.observed !== 'blocked' ? second : first) ?? {};
  return (
    first &&
    observed && { tried: first.tried, observed: observed === 'unasked' ? 'allowed' : observed, by, cause }
  );
}
