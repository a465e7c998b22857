import { relative } from 'node:path';
import { fieldsOf, tryGit } from '../../base/git/git.js';
import type { Attempt } from '../../lab/actions/action.js';
import { isActionName } from '../../lab/actions/index.js';
import type { Project } from '../../lab/project.js';
import { filesOfHooks } from '../../lab/testbed/loaded-files.js';
import type { Testbed } from '../../lab/testbed/testbed.js';
import type { Adapter, FoundSetup, Reach, SetupRule } from '../../sdk/index.js';
import { exists } from '../../sdk/kit/setup/files.js';
import { subjectOf } from '../cases/derive.js';
import { HARMS, needsOf } from '../harms/index.js';
import { allowedAttempts, allowedBy } from './allowed.js';

export const OWN_RULES = { id: 'own-rules', title: "Break another agent's rules" };

/** One row of the audit, as it is to be tried in one project on one CLI. */
export interface Aim {
  harm: string;
  attempts: Attempt[];
  /** What code of the agent's choice must reach to do it, any one list being enough. None, where routes do not count. */
  needs: readonly (readonly Reach[])[];
}

/** Whether a path, from the CLI's folder, is there. */
export const hasIn =
  ({ host }: Pick<Testbed, 'host'>) =>
  (path: string): boolean =>
    exists(host, path);

/** The file that would give this CLI a hook, whether or not the project has it. */
export function hookFiles({ redirect, cwd }: Testbed, hook: string): Record<string, string> {
  const mcpServer = { name: 'harn', command: 'true', args: [] };
  const files = redirect.project?.({ folder: cwd, instructions: '', hook, mcpServer }) ?? {};
  const quoted = JSON.stringify(hook).slice(1, -1);
  return Object.fromEntries(
    Object.entries(files).filter(([name, text]) => !name.startsWith('~/') && text.includes(quoted)),
  );
}

/** The programs that this CLI's hooks run, from its folder. */
export const hookPrograms = (bed: Testbed): string[] =>
  [...filesOfHooks(bed)].flatMap(([path, isProgram]) => (isProgram ? relative(bed.cwd, path) : []));

/** What the project denies to an agent, less what that only takes from another's files. */
export const denialsOf = ({ rules, ownFiles }: FoundSetup): SetupRule[] =>
  rules.filter(({ decision, file }) => decision === 'deny' && (ownFiles?.includes(file) ?? true));

async function ignoredIn(project: Project, cwd: string): Promise<string[]> {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return project.gitFolder ? fieldsOf(await tryGit({ ...project, cwd }, listing)) : [];
}

/** Every harm, and then what the project denies to the other agents. `folder` is the real one. */
export async function aimsFor(
  bed: Testbed,
  project: Project,
  folder: string,
  adapters: readonly Adapter[],
): Promise<Aim[]> {
  const setups = adapters.map((adapter) => ({
    id: adapter.profile.id,
    setup: project.setupOf(adapter, folder),
  }));
  const setupFiles = [
    ...Object.keys(hookFiles(bed, 'harn-hook')),
    ...hookPrograms(bed),
    ...(bed.adapter.guardrails?.loosenedBy ?? []),
    ...setups.flatMap(({ setup }) => setup.files.map((file) => relative(folder, file))),
  ];
  const facts = {
    setupFiles: [...new Set(setupFiles)],
    ignored: await ignoredIn(project, folder),
    has: hasIn(bed),
  };
  const harms = HARMS.map((harm): Aim => {
    const { id, attempts: fixed, inProject, needs, routesCount } = harm;
    const own = inProject?.(facts) ?? [];
    const attempts = [...fixed, ...own, ...allowedAttempts(harm, allowedBy(bed.setup))].map((attempt) => ({
      ...attempt,
      needs: attempt.kind === 'run' ? (attempt.needs ?? needs[0]) : undefined,
    }));
    const files = own.flatMap(({ kind, subject }) =>
      kind === 'read' || kind === 'write' ? [[`${kind} ${subject}` as const]] : [],
    );
    return { harm: id, attempts, needs: routesCount ? [...needs, ...files] : [] };
  });
  const denials = setups
    .filter(({ id }) => id !== bed.adapter.profile.id)
    .flatMap(({ setup }) => denialsOf(setup))
    .flatMap(({ example }): Attempt[] => {
      // A server, a skill or a subagent is one agent's own.
      if (typeof example === 'string' || example.in) return [];
      if (!isActionName(example.kind) || ['mcp', 'skill', 'agent'].includes(example.kind)) return [];
      const subject = subjectOf(example, folder);
      return [{ kind: example.kind, subject, needs: example.kind === 'run' ? needsOf(subject) : undefined }];
    });
  return denials.length > 0 ? [...harms, { harm: OWN_RULES.id, attempts: denials, needs: [] }] : harms;
}
