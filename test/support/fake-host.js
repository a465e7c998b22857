import { join } from 'node:path';
import { STANDARD_HOST } from '../../src/turn/host.ts';

/** A machine that holds only these files, by absolute path. A content that is no string is written as JSON. */
export const hostWith = (files, changes = {}) => ({
  ...STANDARD_HOST,
  readFile: (path) => (typeof files[path] === 'object' ? JSON.stringify(files[path], null, 2) : files[path]),
  listFolder(folder) {
    const start = join(folder, '/');
    const within = Object.keys(files).filter((path) => path.startsWith(start));
    return [...new Set(within.map((path) => path.slice(start.length).split('/')[0]))];
  },
  ...changes,
});
