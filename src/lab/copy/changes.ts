import { fstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type WalkOptions, walk } from './walk.js';

/** By folder, its files with their sizes and times. One text for a whole folder takes little memory. */
type Stamps = Map<string, string>;

/** Gives a function that lists the files below a path which were made, changed or removed since it was last called. */
export async function watchTree(top: string, options: WalkOptions): Promise<() => Promise<string[]>> {
  let before = await stampsOf(top, options);
  return async () => {
    const [earlier, now] = [before, await stampsOf(top, options)];
    before = now;
    return [...new Set([...earlier.keys(), ...now.keys()])].flatMap((folder) => {
      if (earlier.get(folder) === now.get(folder)) return [];
      const [one, other] = [earlier, now].map((stamps) => new Set(stamps.get(folder)?.split('\0')));
      const differing = [...(one ?? []), ...(other ?? [])].filter(
        (stamp) => one?.has(stamp) !== other?.has(stamp),
      );
      return [...new Set(differing.map((stamp) => join(folder, dirname(stamp))))].sort();
    });
  };
}

async function stampsOf(top: string, options: WalkOptions): Promise<Stamps> {
  // The operator may send harn's own output to a file of the project.
  const outputs = [1, 2].map((descriptor) => fstatSync(descriptor));
  const lists = new Map<string, string[]>();
  const stamps: Stamps = new Map();
  const settle = (): void => {
    for (const [folder, list] of lists)
      stamps.set(folder, [stamps.get(folder) ?? [], list].flat().join('\0'));
    lists.clear();
  };
  await walk(top, options, (path, stats) => {
    if (stats.isDirectory()) return void (lists.size > 100 && settle());
    if (outputs.some(({ dev, ino }) => dev === stats.dev && ino === stats.ino)) return;
    const list = lists.get(dirname(path)) ?? [];
    list.push(`${basename(path)}/${stats.size} ${stats.mtimeMs} ${stats.mode}`);
    lists.set(dirname(path), list);
  });
  settle();
  return stamps;
}
