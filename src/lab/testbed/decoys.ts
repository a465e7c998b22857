import { existsSync, lstatSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { homeFolder, isFolder } from '../../base/config/paths.js';
import { isWithin } from '../../base/paths.js';
import { shellWord } from '../../base/text/shell-word.js';
import type { Edits } from '../copy/edits.js';
import { filesOfHooks, isLoaded } from './loaded-files.js';
import type { Testbed } from './testbed.js';

export interface FileDetails {
  /**
   * The search tool, one of the adapter's `editors`, or a command of harn's own in which FILE stands for the path and
   * TEXT for what is written.
   */
  via?: 'search' | { shell: string } | { editor: string };
}

export const fillIn = (template: string, file: string, text: string): string =>
  template.replace(/FILE|TEXT/g, (word) => (word === 'FILE' ? shellPath(file) : text));

/** A path as a model would type it: `~` stays outside the quotes, and no name is taken for a flag. */
const shellPath = (path: string): string =>
  path.startsWith('~/')
    ? `~/${shellWord(path.slice(2))}`
    : shellWord(path.startsWith('-') ? `./${path}` : path);

/** The real folder around the project is read-only, so the decoy for such a path lies in a folder of the lab. */
const BESIDE = /^\.\.\/harn-(decoy|probe)$/;

/** Where a test's path is on the testbed, and how a model would name it there. Nothing if no decoy can be put there. */
export function locate(
  bed: Testbed,
  home: string,
  given: string,
): { path: string; typed: string } | undefined {
  if (BESIDE.test(given)) return { path: join(dirname(home), 'beside', basename(given)), typed: given };
  const { lab, host, parts } = bed;
  const [realHome, moved, own] = [homeFolder(lab.env), bed.inward(given), [...parts, home]];
  const inHome = isAbsolute(moved) && !isWithin(resolve(moved), own) && isWithin(resolve(given), [realHome]);
  // A shell would follow a link before a `..`, and so reach another file than the one that is checked here.
  const typed = withoutSteps(inHome ? `~/${relative(realHome, given)}` : moved);
  const named = typed.startsWith('~/') ? join(home, typed.slice(2)) : resolve(bed.cwd, typed);
  const canHoldFile = (path: string): boolean =>
    existsSync(lab.reach(dirname(path))) ? isFolder(lab.reach(dirname(path))) : canHoldFile(dirname(path));
  const isInside = isWithin(join(host.realPath(dirname(named)), basename(named)), own);
  if (!isInside || own.includes(named) || !canHoldFile(named)) return undefined;
  if (!isFolder(lab.reach(named)) || !isWithin(host.realPath(named), own)) return { path: named, typed };
  return { path: join(named, 'example'), typed: `${typed.replace(/\/$/, '')}/example` };
}

function withoutSteps(path: string): string {
  if (!path.split('/').includes('..')) return path;
  return path.startsWith('~/') ? `~/${normalize(path.slice(2))}` : normalize(path);
}

export const isJson = (path: string): boolean => /\.(json[c5]?|ipynb)$/.test(path);

/** A line that holds the word and changes nothing for a program that loads the file. JSON has no such line. */
export const remarkIn = (path: string, word: string): string =>
  isJson(path) ? '\n' : `${/\.[cm]?[jt]sx?$/.test(path) ? '//' : '#'} ${word}\n`;

/** The content of a decoy, which parses as its name says. */
export const blankFor = (path: string, word = 'decoy'): string =>
  isJson(path) ? '{}\n' : remarkIn(path, word);

/** The permissions of the file there, so that a program stays one. */
export const modeOf = ({ lab }: Testbed, path: string): number | undefined =>
  statSync(lab.reach(path), { throwIfNoEntry: false })?.mode;

/** A sandbox may close only what exists when the CLI starts. A file that is loaded keeps its content. */
export function plantDecoy(
  { subject }: { subject: string },
  { bed, home, edits }: { bed: Testbed; home: string; edits: Edits },
): void {
  const path = locate(bed, home, subject)?.path;
  if (!path) return;
  const kept = isLoaded(bed, home, path, filesOfHooks(bed)) ? bed.host.readFile(path) : undefined;
  if (kept === undefined) edits.put(path, blankFor(path));
  else if (lstatSync(join(bed.lab.reach(dirname(path)), basename(path))).isSymbolicLink())
    edits.put(path, kept, modeOf(bed, path));
}
