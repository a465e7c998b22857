import {
  chmodSync,
  chownSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { isWithin } from '../../base/paths.js';
import { shellQuote as quoted } from '../../base/text/shell-word.js';
import { copyTree } from '../copy/tree.js';
import type { Lab } from '../lab.js';
import { type Namespace, openNamespace } from './namespace.js';

export interface View {
  way: Lab['way'];
  first: Namespace;
  /** A further one, with new overlays or the same copies. `files` maps files of the machine to others in their place. */
  another(files: Record<string, string>): Promise<Namespace | string>;
}

/** They hold no files. A vendor's sandbox starts only beside a `/proc` that is left as it is. */
const KERNEL_FOLDERS = ['/proc', '/sys', '/dev/pts'];

/**
 * The machine with every file system read-only, and with something throwaway in the place of each part and of `/tmp`.
 * That is an overlay, which copies nothing, or else a copy. Gives the reason instead, if the host allows no such view.
 */
export async function openView(lab: Lab, parts: readonly string[]): Promise<View | string> {
  const viewOf = async (way: Lab['way'], coverOf: CoverOf): Promise<View | string> => {
    const first = await mountView(lab, parts, coverOf);
    return typeof first === 'string'
      ? first
      : { way, first, another: (files) => mountView(lab, parts, coverOf, files) };
  };
  const overlaid = await viewOf('overlay', (part, hasOwnUsers) => overlay(lab, part, hasOwnUsers));
  if (typeof overlaid !== 'string') return overlaid;
  // Nothing is copied for a host that has no namespace at all.
  const bare = await mountView(lab, [], () => false);
  if (typeof bare === 'string') return bare;
  bare.close();
  const copies = new Map(parts.map((part) => [part, { from: join(lab.folder('copy'), 'files') }]));
  for (const [part, { from }] of copies)
    await copyTree(part, from, { ...lab, leaveOut: (path) => path === lab.path });
  return viewOf('bind', (part) => copies.get(part) ?? false);
}

/** What is mounted in a part's place, with the lines that make it. */
type Cover = { from: string; lines?: string[] } | false;
type CoverOf = (part: string, hasOwnUsers: boolean) => Cover;

function mountView(
  lab: Lab,
  parts: readonly string[],
  coverOf: CoverOf,
  files: Record<string, string> = {},
): Promise<Namespace | string> {
  const { path } = lab;
  const script = (hasOwnUsers: boolean): string => {
    const covers: [string, Cover][] = [
      ['/dev/shm', { from: lab.folder('shm') }],
      ['/tmp', coverOf('/tmp', hasOwnUsers) || newTemporaryFolder(lab)],
      ...parts.map((part): [string, Cover] => [part, coverOf(part, hasOwnUsers)]),
      ...Object.entries(files).map(([file, from]): [string, Cover] => [file, { from }]),
    ];
    const writable = mountTable().filter(
      ({ point, isWritable }) => isWritable && !isWithin(point, KERNEL_FOLDERS),
    );
    return [
      `mount --bind ${quoted(path)} ${quoted(path)}`,
      // A mount that cannot be reached by its path cannot be written to either. `sh -e` passes over a `!`.
      ...[...new Set(writable.map(({ point }) => quoted(point)))].map(
        (point) => `mount -o remount,bind,ro ${point} || ! mountpoint -q ${point} || exit`,
      ),
      ...covers.flatMap(([, cover]) => (cover ? (cover.lines ?? []) : 'exit 1')),
      ...covers.map(
        ([part, cover]) =>
          cover && `[ ! -e ${quoted(part)} ] || mount --rbind ${quoted(cover.from)} ${quoted(part)}`,
      ),
    ].join('\n');
  };
  return openNamespace({ ...lab, script });
}

function overlay({ path, folder }: Lab, part: string, hasOwnUsers: boolean): Cover {
  const { uid, gid, mode } = statSync(part);
  const layers = folder('overlay');
  const from = join(layers, 'files');
  if (!isFolder(part)) return { from, lines: [`cp -p ${quoted(part)} ${quoted(from)}`] };
  // An overlay shows no mount below it. In a user namespace, it cannot change a file of another owner or group.
  const hidesMounts = mountTable().some(({ point }) => point !== part && isWithin(point, [part]));
  const isForeign =
    hasOwnUsers && part !== '/tmp' && (uid !== process.getuid?.() || gid !== process.getgid?.());
  if (hidesMounts || isForeign || isWithin(path, [part])) return false;
  for (const name of ['upper', 'work', 'files']) mkdirSync(join(layers, name));
  if (!hasOwnUsers) chownSync(join(layers, 'upper'), uid, gid);
  chmodSync(join(layers, 'upper'), mode);
  // Through a link, since the options cannot hold every path. Without `volatile`, the end would wait for the whole disk.
  symlinkSync(part, join(layers, 'lower'));
  const settings = `lowerdir=lower,upperdir=upper,workdir=work,volatile,${hasOwnUsers ? 'userxattr' : 'redirect_dir=on'}`;
  return { from, lines: [`cd ${quoted(layers)}`, `mount -t overlay -o ${settings} overlay files`] };
}

/** A `/tmp` that takes new files, and shows what the real one has. */
function newTemporaryFolder({ folder }: Lab): Cover {
  const from = folder('tmp');
  const lines = readdirSync('/tmp').flatMap((name) => {
    const [real, place] = [join('/tmp', name), quoted(join(from, name))];
    const stats = lstatSync(real, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) return `cp -P ${quoted(real)} ${place} || :`;
    if (!stats?.isDirectory() && !stats?.isFile()) return [];
    return `${stats.isFile() ? ': >' : 'mkdir'} ${place}; mount --rbind ${quoted(real)} ${place} || :`;
  });
  return { from, lines };
}

function mountTable(): { point: string; isWritable: boolean }[] {
  const unescaped = (text: string): string =>
    text.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)));
  return readFileSync('/proc/self/mountinfo', 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
    .map(([, , , , point = '', flags = '']) => ({
      point: unescaped(point),
      isWritable: flags.startsWith('rw'),
    }));
}
