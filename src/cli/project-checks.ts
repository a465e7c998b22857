import { HarnError } from '../base/errors/harn-error.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { UserCommand } from '../compare/diff/project/command-run.js';
import type { RunTests } from '../compare/diff/project/tests.js';
import { runTests } from '../guardrails/run.js';
import { readScript } from '../lab/mock/script-file.js';
import { openProject } from '../lab/project.js';
import { claimSignal } from './signals.js';

interface ProjectContext {
  root: string;
  /** Every known adapter. */
  adapters: readonly RegisteredAdapter[];
}

const here = () => ({ cwd: process.cwd(), env: process.env, signal: claimSignal() });

/** The project's tests, as a diff runs them on each build. Without `files`, they are found or derived. */
export function projectTests({ root, adapters }: ProjectContext, files?: readonly string[]): RunTests {
  return async (build) => {
    const { id } = build.profile;
    const withBuild = adapters.map((adapter) => (adapter.profile.id === id ? build : adapter));
    try {
      return (await runTests({ ...here(), root, files, adapters: withBuild, only: [id] })).results;
    } catch (error) {
      if (error instanceof HarnError && error.code === 'nothing_tried') return error;
      throw error;
    }
  };
}

/** The user's own command, as a diff runs it on each build of this adapter's CLI. */
export async function projectCommand(
  { root, adapters }: ProjectContext,
  id: string,
  words: readonly string[],
  script?: string,
): Promise<UserCommand> {
  const replies = script === undefined ? undefined : await readScript(script);
  const project = await openProject(here(), root, adapters);
  return {
    words,
    replies,
    others: adapters.filter(({ profile }) => profile.id !== id),
    project,
  };
}
