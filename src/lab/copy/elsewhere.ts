import { readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isWithin, upwards } from '../../base/paths.js';
import { asPattern } from '../../base/text/plain.js';
import { editText } from '../../base/text/read-text.js';
import { realHost } from '../../turn/host.js';
import type { Project } from '../project.js';
import { watchTree } from './changes.js';
import { copyRepository } from './repository.js';
import { copyTree } from './tree.js';

/** What a CLI in the lab has for the project. */
export interface ProjectCopy {
  top: string;
  /** `top`, and what the setup's links lead to. All of it is throwaway. */
  parts: readonly string[];
  /** Its repository's folder, if it has one. */
  gitFolder?: string;
  /** Text, or a path, with the real project's folders changed to the copy's. */
  inward(text: string): string;
  /** The files of the real project that have changed since the last call. None, if the CLIs cannot reach it. */
  realChanges(): Promise<string[]>;
}

/** An editable install of Python names the project's path in these. */
const NAMES_THE_PROJECT = /\.(pth|egg-link)$|\/__editable__[^/]*\.py$/;

/** Git refreshes its index, and the times of the objects that the copy borrows, when nothing has changed. */
const REFRESHED = /\/\.git\/(.*\/)?(objects|index|FETCH_HEAD)$/;

/** Copies the project to a folder of the lab, and points at the copy all that harn can see to lead back. */
export async function copyElsewhere(
  project: Project,
  lab: { path: string; folder(name: string): string },
): Promise<ProjectCopy> {
  const { top, signal } = project;
  const places = new Map(project.parts().map((part) => [part, join(lab.folder('copy'), basename(part))]));
  const { realPath, readFile } = realHost(top, {});
  const moved = (path: string): string | undefined => {
    const part = [...places.keys()].find((each) => isWithin(path, [each]));
    return part && places.get(part) + path.slice(part.length);
  };
  const throughLinks = (path: string): string => {
    const folder = upwards(resolve(path)).findLast((each) => path.startsWith(each) && moved(realPath(each)));
    return folder && !isWithin(path, [lab.path]) ? moved(realPath(folder)) + path.slice(folder.length) : path;
  };
  const escaped = [...places.keys()].map(asPattern);
  // A path with a space is known only where it is spelled as the real one is.
  const paths = new RegExp(`(?:${escaped.join('|')})(?![\\w.-])|(?<![\\w.~})-])(?:/[\\w.@+-]+)+`, 'g');
  const inward = (text: string): string => text.replace(paths, throughLinks);
  const pointInward = (file: string): void => {
    const text = readFile(file);
    if (text && inward(text) !== text) writeFileSync(file, editText(readFileSync(file), file, inward));
  };
  const relink = (link: string): string => {
    const written = resolve(dirname(link), readlinkSync(link));
    const inside = moved(written) ?? moved(realPath(link));
    return inside ? relative(dirname(moved(link) ?? ''), inside) || '.' : written;
  };

  const watchers: (() => Promise<string[]>)[] = [];
  for (const [part, place] of places) {
    watchers.push(
      await watchTree(part, { signal, leaveOut: (path) => path === lab.path || REFRESHED.test(path) }),
    );
    await copyTree(part, place, {
      signal,
      relink,
      // A nested `.git` has remotes of its own, or points back at the real repository.
      leaveOut: (path) => path === lab.path || basename(path) === '.git',
      onFile: (file) => NAMES_THE_PROJECT.test(file) && pointInward(file),
    });
  }
  for (const file of project.setupFiles().flatMap((each) => moved(realPath(each)) ?? [])) pointInward(file);
  if (project.gitFolder) await copyRepository({ ...project, cwd: top }, inward(top));
  const realChanges = async (): Promise<string[]> =>
    (await Promise.all(watchers.map((changes) => changes()))).flat();
  return {
    top: inward(top),
    parts: [...places.values()],
    gitFolder: project.gitFolder && join(inward(top), '.git'),
    inward,
    realChanges,
  };
}
