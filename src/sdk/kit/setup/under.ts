import { relative } from 'node:path';
import type { SetupFiles } from '../../index.js';
import { textOf } from './text-of.js';

/** Links may form a ring, so the depth is bounded. */
export const under: SetupFiles['under'] = (host, folder, names, depth) => {
  const walk = (path: string, left: number): ReturnType<typeof under> =>
    host
      .listFolder(path)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .sort()
      .flatMap((name) => {
        const file = `${path}/${name}`;
        const found = names.test(name) && textOf(host, file);
        if (found) return { ...found, name: relative(folder, file) };
        return left > 1 ? walk(file, left - 1) : [];
      });
  return walk(folder, depth);
};
