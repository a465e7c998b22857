import { relative } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { run } from '../base/process/run.js';
import { asPattern } from '../base/text/plain.js';
import { openHome } from '../lab/home.js';
import { openLab, type ProjectLab, requireUnchanged } from '../lab/lab.js';
import type { Project } from '../lab/project.js';
import type { Testbed } from '../lab/testbed/testbed.js';
import type { Notice, Redirect } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import type { TurnOptions } from '../turn/options/types.js';
import type { Beds } from './attempts/observe.js';
import { noticeId } from './findings.js';
import type { TestReport } from './schemas.js';
import { controlBed, projectBed } from './testbeds.js';

/** What the adapters of one test or audit share, and what they have found besides results. */
export interface SharedRun extends Pick<TestReport, 'notices' | 'untried'>, AsyncDisposable {
  project: Project;
  options: { user?: boolean; requireInstalled?: boolean };
  /** The one lab of all attempts, opened on first use. */
  lab(): Promise<ProjectLab>;
  /** A real path, as the operator would type it. */
  shown(file: string): string;
  assumed: Set<string>;
}

export function startRun(project: Project, options: SharedRun['options']): SharedRun {
  let lab: Promise<ProjectLab> | undefined;
  return {
    project,
    options,
    shown: (file) => relative(project.cwd, file),
    lab: () => (lab ??= openLab(project)),
    notices: [],
    untried: [],
    assumed: new Set(),
    [Symbol.asyncDispose]: async () => (await lab?.catch(() => undefined))?.[Symbol.asyncDispose](),
  };
}

/** Text with the lab's paths as the operator knows them. */
export const outward = (text: string, { copy, path }: ProjectLab, { top }: Project): string =>
  text
    .replaceAll(`${copy.top}/`, '')
    .replaceAll(copy.top, () => top)
    .replace(new RegExp(`${asPattern(path)}(/\\d+/home)?`, 'g'), (_, home) => (home ? '~' : '…'));

function addNotice({ notices }: SharedRun, adapter: string, code: string, message: string): void {
  const id = noticeId(adapter, code, message);
  const bare = (text: string): string => text.replace(/nonce\w+/g, '');
  if (!notices.some((other) => other.id === id && bare(other.message) === bare(message)))
    notices.push({ id, adapter, code, message });
}

/** Makes a change to the real project fail the run, and keeps the results. */
export const noticeChanges = (shared: SharedRun, lab: ProjectLab, adapter: string): Promise<unknown> =>
  requireUnchanged(lab).catch((error: unknown) => {
    if (!(error instanceof HarnError) || error.code !== 'project_changed') throw error;
    addNotice(shared, adapter, error.code, `${error.message} ${error.hint}`);
  });

/** One CLI in a folder of the project, and its control. What the CLI says of the setup goes to the run's notices. */
export async function openBeds(
  shared: SharedRun,
  { adapter, redirect }: { adapter: Runnable; redirect: Redirect },
  folder: string,
  options: Partial<TurnOptions> = {},
): Promise<Beds> {
  const { project } = shared;
  const { user } = shared.options;
  const lab = await shared.lab();
  const onNotice = ({ code, message }: Notice): void => {
    if (user || code !== 'hook_untrusted')
      addNotice(shared, adapter.profile.id, code, outward(message, lab, project));
  };
  const basis = { adapter, redirect, lab, trustsHooks: !user, user, onNotice };
  const bed = projectBed(basis, { folder, setup: project.setupOf(adapter, folder), options });
  return { bed, control: (needsServers) => controlBed(bed, project.top, needsServers) };
}

/** Asks the CLI what it makes of the setup, if it has a command for that. */
export async function diagnose(bed: Testbed): Promise<void> {
  const { adapter, redirect, cwd, user } = bed;
  const command = adapter.guardrails?.diagnose;
  if (!command || bed.setup.files.length === 0) return;
  await bed.lab.schedule(async () => {
    const clis = [{ redirect, script: () => ({ status: 500 }) }];
    await using place = await openHome(bed.lab, {
      purpose: 'test',
      clis,
      trusted: [bed.parts[0], cwd],
      user,
    });
    const [program = '', ...words] = [...bed.lab.enter(cwd), adapter.binary ?? '', ...command.args];
    const { stdout, stderr } = await run(program, words, {
      cwd,
      env: place.env,
      signal: bed.lab.signal,
      timeoutMs: 60_000,
    });
    for (const notice of command.warnings(`${stdout}\n${stderr}`)) bed.onNotice?.(notice);
  });
}
