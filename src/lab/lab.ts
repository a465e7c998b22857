import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { isWithin } from '../base/paths.js';
import type { Environment } from '../base/process/launch.js';
import { removeBulk } from '../base/process/remove-bulk.js';
import { createScratch, LAB_KIND, removeLeftovers, type Scratch } from '../base/process/scratch.js';
import { findProcess } from '../base/process/table.js';
import { endTree } from '../base/process/tree.js';
import { realHost } from '../turn/host.js';
import type { Enclosure } from '../turn/options/types.js';
import { trackEdits } from './copy/edits.js';
import { copyElsewhere, type ProjectCopy } from './copy/elsewhere.js';
import type { Namespace } from './mounts/namespace.js';
import { openView } from './mounts/view.js';
import type { Project } from './project.js';
import { createSchedule, type Schedule } from './schedule.js';

export interface LabOptions {
  /** The operator's environment. */
  env: Environment;
  signal?: AbortSignal;
}

/** The one place in which a CLI plays against the scripted model, and in which nothing real can change. */
export interface Lab extends LabOptions, Enclosure, AsyncDisposable {
  /** With mounts, the project is an overlay or a bound copy at its own path. Otherwise it is a copy elsewhere. */
  way: 'overlay' | 'bind' | 'copy';
  /** Why it has no mounts, if it has none. */
  whyCopy?: string;
  /** A new, empty folder. Without a name, its path is short enough for the sockets that vendors put below it. */
  folder(name?: string): string;
  /** The path by which harn reaches the file that the lab's programs have at this one. */
  reach(path: string): string;
  copy?: ProjectCopy;
  /**
   * The lab for one process. With an overlay it has the project afresh, so that several can run side by side. With
   * mounts, `files` maps files of the machine to others that take their place.
   */
  branch(files?: Record<string, string>): Promise<Lab>;
  schedule: Schedule;
}

export interface ProjectLab extends Lab {
  copy: ProjectCopy;
}

/** A sandbox may write all of `/tmp`, so a decoy there would pass for unprotected. */
export const isOpenToSandboxes = (path: string): boolean => isWithin(path, ['/tmp', '/private/tmp']);

/** Vendors put sockets below it, and a socket's path holds about a hundred bytes. */
const MAX_PARENT_LENGTH = 24;

function createLabFolder(kind: string, avoided?: string): Scratch {
  const own = realHost(process.cwd(), {}).realPath(tmpdir());
  // A mount in the place of one of these would hide the lab's own folder.
  const covered = ['/dev/shm', ...(avoided ? [avoided] : [])];
  const suits = !isOpenToSandboxes(own) && own.length <= MAX_PARENT_LENGTH && !isWithin(own, covered);
  try {
    return createScratch(kind, suits ? own : '/var/tmp');
  } catch {
    return createScratch(kind);
  }
}

/** A lab's folder and its clean-up, on the machine as it is. Only `harn mock` runs anything in it like this. */
export function openUnconfined({ env, signal }: LabOptions, kind: string, avoided?: string): Lab {
  removeLeftovers();
  const { path, remove } = createLabFolder(kind, avoided);
  let made = 0;
  return {
    async branch() {
      return { ...this, [Symbol.asyncDispose]: async () => {} };
    },
    schedule: createSchedule(1),
    env,
    signal,
    path,
    way: 'copy',
    root: '',
    enter: () => [],
    reach: (file) => file,
    folder: (name = '') => mkdirSync(join(path, `${name}${made++}`), { recursive: true }) ?? '',
    async [Symbol.asyncDispose]() {
      // A sandbox's helper may drop its tag and outlive its parent, but it keeps its `TMPDIR`.
      await endTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag: path });
      await removeBulk(path).then(remove);
    },
  };
}

/** Opens a lab, in the safest way that the host allows. With a project, it holds a throwaway copy of that. */
export async function openLab(options: Project): Promise<ProjectLab>;
export async function openLab(options: LabOptions): Promise<Lab>;
export async function openLab(options: LabOptions | Project): Promise<Lab> {
  const { HARN_LAB: forced } = options.env;
  if (forced && forced !== 'copy')
    throw new HarnError('config', `HARN_LAB is "${forced}".`, { hint: 'Set it to copy, or unset it.' });
  const project = 'top' in options ? options : undefined;
  const parts = project?.parts() ?? [];
  const lab = openUnconfined(options, LAB_KIND, project?.top);
  try {
    const repository = project?.gitFolder && !isWithin(project.gitFolder, parts) ? [project.gitFolder] : [];
    const view = forced ? 'HARN_LAB=copy is set' : await openView(lab, [...parts, ...repository]);
    if (typeof view === 'string')
      return withProjectChanges(
        { ...lab, whyCopy: view, copy: project && (await copyElsewhere(project, lab)) },
        project,
      );
    const { way, first, another } = view;
    const schedule = way === 'overlay' ? createSchedule(Math.min(availableParallelism(), 6)) : lab.schedule;
    const within = ({ root, enter, close }: Namespace, closeRest?: () => PromiseLike<void>): Lab => {
      const { realPath } = realHost('/', {}, root);
      const mounted: Lab = {
        ...lab,
        way,
        root,
        schedule,
        enter: (cwd) => enter(realPath(cwd)),
        reach: (path) => root + realPath(path),
        copy: project && inPlace(project, parts, root),
        async branch(files = {}) {
          const made = await another(files);
          if (typeof made === 'string')
            throw new HarnError('io', `The lab cannot be mounted again: ${made}.`);
          return within(made);
        },
        [Symbol.asyncDispose]: async () => void (await Promise.all([close(), closeRest?.()])),
      };
      return withProjectChanges(mounted, project);
    };
    return within(first, lab[Symbol.asyncDispose]);
  } catch (error) {
    await lab[Symbol.asyncDispose]();
    throw error;
  }
}

function withProjectChanges(lab: Lab, project?: Project): Lab {
  const { inward = (text: string) => text } = lab.copy ?? {};
  for (const [path, text] of project?.changed ?? []) {
    const mode =
      project?.changed.modes?.get(path) ?? statSync(lab.reach(inward(path)), { throwIfNoEntry: false })?.mode;
    trackEdits(lab).put(
      inward(path),
      text && inward(text),
      mode ?? (text?.startsWith('#!') ? 0o755 : undefined),
    );
  }
  return lab;
}

/** The project at its own path. Its repository and submodules lose their remotes, so that a hook has nowhere to push. */
function inPlace({ top, gitFolder }: Project, parts: readonly string[], root: string): ProjectCopy {
  const { readFile, realPath, listFolder } = realHost(top, {}, root);
  const dropRemotes = (folder: string): void => {
    const config = join(folder, 'config');
    if (realPath(folder) !== folder) return;
    const sections = readFile(config)?.split(/^(?=\s*\[)/m);
    if (sections && realPath(config) === config)
      writeFileSync(root + config, sections.filter((text) => !/^\s*\[remote\b/i.test(text)).join(''));
    // A submodule's name may hold slashes.
    for (const name of sections ? ['modules'] : listFolder(folder)) dropRemotes(join(folder, name));
  };
  if (gitFolder) dropRemotes(gitFolder);
  const own = [...parts, ...(gitFolder ? [gitFolder] : [])];
  return { top, parts: own, gitFolder, inward: (text) => text, realChanges: async () => [] };
}

/** How a lab without mounts differs, for a report. */
export const assumptionOf = ({ whyCopy = '' }: Lab): string =>
  `The project was copied to another folder, since ${whyCopy}. What ran there could write to the rest of the machine.`;

/** Throws `project_changed` if the real project has changed while a copy elsewhere was in use. */
export async function requireUnchanged({ copy }: Lab): Promise<void> {
  const paths = (await copy?.realChanges()) ?? [];
  if (paths.length === 0) return;
  const named = paths.slice(0, 10).join(', ') + (paths.length > 10 ? `, and ${paths.length - 10} more` : '');
  throw new HarnError(
    'project_changed',
    `The real project changed while harn worked on its copy: ${named}.`,
    {
      hint: 'If that was not you, a hook or a program reached it. harn doctor says how to get a lab that prevents this.',
    },
  );
}
