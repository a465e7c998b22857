import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Project } from '../tests/project.js';
import { copyRepository } from './repository.js';
import { createRunScratch } from './scratch.js';
import { copyTree } from './tree.js';

/** The throwaway folder of one run. */
export interface Workspace {
  path: string;
  /** A new, empty folder in it. */
  folder(name: string): string;
  /** A new copy of the project as it stands. */
  copy(): Promise<Copy>;
  remove(): Promise<void>;
}

export interface Copy {
  top: string;
  /** Text, or a path, with the project's folder changed to the copy's. */
  inward(text: string): string;
  /** The other way, for what is shown to the operator. */
  outward(text: string): string;
  /** Frees the space early. What it cannot remove goes with the workspace. */
  remove(): Promise<void>;
}

export function createWorkspace(project: Project): Workspace {
  const { path, remove } = createRunScratch();
  const folder = (name: string): string => mkdtempSync(join(path, `${name}-`));
  const projectPath = new RegExp(`${project.top.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}(?![\\w.-])`, 'g');
  return {
    path,
    folder,
    remove,
    async copy() {
      const top = join(folder('copy'), basename(project.top));
      mkdirSync(top);
      await copyTree(project.top, top, { leaveOut: [path], signal: project.signal });
      if (project.isRepository) await copyRepository({ ...project, cwd: project.top }, top);
      return {
        top,
        remove: () => rm(top, { recursive: true, force: true }).catch(() => {}),
        inward: (text) => text.replace(projectPath, () => top),
        outward: (text) => text.replaceAll(`${top}/`, '').replaceAll(top, () => project.top),
      };
    },
  };
}
