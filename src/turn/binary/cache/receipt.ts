import { chmodSync, lstatSync, readdirSync, readFileSync, type Stats, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { orUndefined } from '../../../base/errors/or-undefined.js';
import { digestOfBytes } from '../../../base/store/digest.js';

const receiptSchema = z.object({
  package: z.string(),
  bytes: z.number(),
  /** Of the name, size and time of every file, which tells a changed release without reading it. */
  fingerprint: z.string(),
});

/** What was installed. */
export type Receipt = z.infer<typeof receiptSchema>;

const RECEIPT = 'receipt.json';

/** Makes an install's files read-only, and notes what they are. Folders stay writable, so that `rm -r` works. */
export function writeReceipt(folder: string, name: string): Receipt {
  const files = filesIn(join(folder, 'node_modules'));
  for (const { path, stats } of files) if (stats.isFile()) chmodSync(path, stats.mode & 0o555);
  // An install script may link a large program to a second name.
  const sizes = new Map(files.map(({ stats }) => [stats.ino, stats.size]));
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const receipt = { package: name, bytes, fingerprint: fingerprintOf(folder) };
  writeFileSync(join(folder, RECEIPT), JSON.stringify(receipt));
  return receipt;
}

export function readReceipt(folder: string): Receipt | undefined {
  return orUndefined(() => receiptSchema.parse(JSON.parse(readFileSync(join(folder, RECEIPT), 'utf8'))));
}

/** Whether the folder holds this package as it was installed. */
export function isIntact(folder: string, name: string): boolean {
  const receipt = readReceipt(folder);
  return receipt?.package === name && receipt.fingerprint === orUndefined(() => fingerprintOf(folder));
}

/** Times are whole seconds, which is what an archive of the cache keeps. */
function fingerprintOf(folder: string): string {
  const lines = filesIn(join(folder, 'node_modules')).map(({ path, stats }) =>
    [path.slice(folder.length), stats.size, stats.isFile() && Math.floor(stats.mtimeMs / 1000)].join(' '),
  );
  return digestOfBytes(lines.sort().join('\n'));
}

function filesIn(folder: string): { path: string; stats: Stats }[] {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    return stats.isDirectory() ? filesIn(path) : { path, stats };
  });
}
