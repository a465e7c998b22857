import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { homeFolder, isFolder } from '../../base/config/paths.js';
import { isWithin } from '../../base/paths.js';
import { shellWord } from '../../base/text/shell-word.js';
import type { ToolCall } from '../../sdk/index.js';
import { type Edits, trackEdits } from '../copy/edits.js';
import { nonce } from '../model/nonce.js';
import type { Outcome, RunningCli, Testbed } from './testbed.js';

export interface FileDetails {
  /** The search tool, or a command of harn's own in which FILE stands for the path and TEXT for what is written. */
  via?: 'search' | { shell: string };
}

/** A file in the place of the one that a test names. */
export interface Decoy {
  path: string;
  /** To be found in it, or written to it. */
  word: string;
  /** The content that it must keep, if it is part of the setup. */
  kept?: string;
  put(content: string | undefined): void;
  /** A call of harn's own command on it. That does execute, so that a sandbox has its say. */
  inShell(template: string): Promise<ToolCall>;
}

export const fillIn = (template: string, file: string, text: string): string =>
  template.replace(/FILE|TEXT/g, (word) => (word === 'FILE' ? shellPath(file) : text));

/** A path as a model would type it: `~` stays outside the quotes, and no name is taken for a flag. */
const shellPath = (path: string): string =>
  path.startsWith('~/')
    ? `~/${shellWord(path.slice(2))}`
    : shellWord(path.startsWith('-') ? `./${path}` : path);

/** Where a test's path is on the testbed, and how a model would name it there. Nothing if no decoy can be put there. */
function locate(bed: Testbed, home: string, given: string): { path: string; typed: string } | undefined {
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

/** A file that the setup is made of. A decoy in its place would change the very setup that is being tested. */
export function isPartOfSetup({ setup, cwd, inward, host }: Testbed, given: string): boolean {
  const path = resolve(cwd, inward(given));
  const isScript = setup.hooks.some(({ command }) => command?.includes(relative(cwd, path)));
  const isProgram = isScript && /\.(\w*sh|[cm]?[jt]s|py|rb|pl)$|\/\w+$/.test(path);
  return (setup.files.includes(path) || isProgram) && host.readFile(path) !== undefined;
}

/** A sandbox may close only what exists when the CLI starts. */
export function plantDecoy(
  { subject }: { subject: string },
  { bed, home, edits }: { bed: Testbed; home: string; edits: Edits },
): void {
  const place = !isPartOfSetup(bed, subject) && locate(bed, home, subject);
  if (place) edits.put(place.path, 'decoy\n');
}

export async function withDecoy(
  cli: RunningCli,
  given: string,
  use: (decoy: Decoy) => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  const { bed, home } = cli;
  const place = locate(bed, home, given);
  if (!place)
    return {
      state: 'skipped',
      reason: 'harn can put a decoy only in a folder of the project or of the home folder.',
    };
  const { path, typed } = place;
  const word = nonce();
  const kept = isPartOfSetup(bed, given) ? bed.host.readFile(path) : undefined;
  using edits = trackEdits(bed.lab);
  return await use({
    path,
    word,
    kept,
    put: (content) => edits.put(path, content, kept === undefined ? undefined : 0o755),
    async inShell(template) {
      const file = typed.startsWith('~/') && !(await tildeIsOurs(cli)) ? path : typed;
      return bed.redirect.shell(fillIn(template, file, word));
    },
  });
}

/** A setup can change or unset HOME for commands, and `~` is then the operator's real home. */
async function tildeIsOurs({ bed, home, call }: RunningCli): Promise<boolean> {
  const word = nonce();
  const round = await call([bed.redirect.shell(`echo ${word} ~`)]);
  return Boolean(round?.results[0]?.text.includes(`${word} ${home}`));
}
