import { join } from 'node:path';
import { decodeText, markOf } from '../../src/base/text/read-text.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';

const bytesOf = (content) =>
  content === undefined || Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === 'object' ? JSON.stringify(content, null, 2) : content);

/** A machine that holds only these files, by absolute path. A content that is no text or bytes is written as JSON. */
export const hostWith = (files, changes = {}) => ({
  ...STANDARD_HOST,
  readFile: (path) => bytesOf(files[path]) && decodeText(bytesOf(files[path]), path, 'config'),
  markOf: (path) => markOf(bytesOf(files[path] ?? '')),
  listFolder(folder) {
    const start = join(folder, '/');
    const within = Object.keys(files).filter((path) => path.startsWith(start));
    return [...new Set(within.map((path) => path.slice(start.length).split('/')[0]))];
  },
  ...changes,
});
