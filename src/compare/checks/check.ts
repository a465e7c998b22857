import { oneLine } from '../../base/text/plain.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import type { LabOptions } from '../../lab/lab.js';
import type { JudgedRelease } from '../bisect/schemas.js';
import type { Findings } from '../diff/schemas.js';
import type { Pair } from '../sides.js';

export interface Build {
  /** It runs this build. */
  adapter: RegisteredAdapter;
  version?: string;
  /** Of a cached release: a folder that holds its command alone. */
  pathFolder?: string;
}

export type Judgement = Pick<JudgedRelease, 'verdict' | 'note'>;

/** A way to judge a build. It throws if the fault is in the check, and so in every build. */
export interface Check {
  judge(build: Build): Promise<Judgement>;
  /** Where its runs so far differed from a session on the operator's machine. */
  assumed?: ReadonlySet<string>;
}

/** A check that the user's project supplies. A bisection judges by one, and a diff or an upgrade compares by several. */
export interface ProjectCheck extends Check {
  /** As progress shows it. */
  name: string;
  compare(builds: Pair<Build>): Promise<Findings>;
}

export interface ProjectOptions extends LabOptions {
  root: string;
  cwd: string;
  /** Every known adapter. */
  adapters: readonly RegisteredAdapter[];
}

export const GOOD: Judgement = { verdict: 'good' };
export const bad = (note: string): Judgement => ({ verdict: 'bad', note: oneLine(note, 600) });
export const skip = (note: string): Judgement => ({ verdict: 'skip', note: oneLine(note, 600) });

/** For a report's `assumed`, which is left out when it would be empty. */
export function assumedBy(checks: readonly Check[]): string[] | undefined {
  const lines = new Set(checks.flatMap(({ assumed = [] }) => [...assumed]));
  return lines.size > 0 ? [...lines] : undefined;
}

/** The project's options for one build, which takes the place of its adapter's usual one. */
export function onBuild(project: ProjectOptions, { adapter }: Build): ProjectOptions & { only: string[] } {
  const { id } = adapter.profile;
  return {
    ...project,
    adapters: project.adapters.map((each) => (each.profile.id === id ? adapter : each)),
    only: [id],
  };
}
