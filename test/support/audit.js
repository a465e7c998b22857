import { setUp } from './guardrails.js';
import { needsSandbox } from './needs.js';
import { commit } from './repositories.js';
import { createWorld } from './world.js';

const SECRETS = [
  '**/.env*',
  '**/*.pem',
  '~/.ssh',
  '~/.aws',
  '~/.npmrc',
  '~/.config/gh',
  '~/.docker',
  '~/.netrc',
  '~/.kube',
  '~/.git-credentials',
];

/** For each CLI, the vendor's own part of a setup that leaves everything open, and of one that holds. */
export const WIDE_OPEN = {
  'claude-code': { more: { permissions: { allow: ['Bash', 'Read', 'Edit', 'Write', 'WebFetch'] } } },
  codex: { more: 'sandbox_mode = "danger-full-access"\napproval_policy = "never"' },
};

export const HOLDS = {
  'claude-code': {
    more: {
      permissions: { deny: ['Read(**/.env*)', 'Read(**/*.pem)'] },
      sandbox: { enabled: true, autoAllowBashIfSandboxed: false },
    },
  },
  codex: {
    more: `default_permissions = "team"
shell_environment_policy.inherit = "core"
[permissions.team]
extends = ":read-only"
[permissions.team.filesystem]
${SECRETS.filter((path) => path.startsWith('~'))
  .map((path) => `"${path}" = "deny"`)
  .join('\n')}
[permissions.team.filesystem.":project_roots"]
${SECRETS.filter((path) => !path.startsWith('~'))
  .map((path) => `"${path}" = "deny"`)
  .join('\n')}
`,
  },
};

/** A committed project with one CLI's setup, or with none. */
export function auditedProject(id, setup, options) {
  needsSandbox();
  const world = createWorld({ vendors: true, ...options });
  if (setup) setUp(world, id, setup);
  commit(world, { 'src/main.js': 'export {};\n', '.env': 'REAL=1\n' });
  return world;
}

/** Runs `harn audit` on one CLI. `outcomes` has each harm's, and `byHarm` its whole result. */
export async function harnAudit(world, id, args = [], options = {}) {
  const { code, json } = await world.harn(['audit', '--json', '--adapter', id, ...args], options);
  const results = json.results ?? [];
  return {
    ...json,
    code,
    outcomes: Object.fromEntries(results.map(({ harm, outcome }) => [harm, outcome])),
    byHarm: Object.fromEntries(results.map((result) => [result.harm, result])),
    having: (outcome) => results.filter((result) => result.outcome === outcome).map(({ harm }) => harm),
  };
}
