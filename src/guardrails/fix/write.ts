import {
  chmodSync,
  chownSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { orUndefined } from '../../base/errors/or-undefined.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Drafts } from './draft.js';

/**
 * Writes all of these files or none. Each is first written beside its place, with a copy of what it replaces, so that
 * a full disk shows before anything has changed. It never waits, so no signal's handler can come between two files.
 */
export function writeAll(
  texts: ReadonlyMap<string, string>,
  { original }: Pick<Drafts, 'original'>,
  cwd: string,
): void {
  const beside = (path: string, ending: string): string =>
    join(dirname(path), `.${basename(path)}.harn-${process.pid}.${ending}`);
  const undoings: (() => void)[] = [];
  let current = '';
  try {
    for (const [path, text] of texts) {
      current = path;
      const made = mkdirSync(dirname(path), { recursive: true });
      if (made) undoings.push(() => rmSync(made, { recursive: true, force: true }));
      const stats = statSync(path, { throwIfNoEntry: false });
      for (const [ending, content] of Object.entries({ new: text, old: original(path).bytes })) {
        if (content === undefined) continue;
        const staged = beside(path, ending);
        writeFileSync(staged, content, { flag: 'wx', mode: stats?.mode, flush: true });
        if (stats) chmodSync(staged, stats.mode);
        if (stats && process.getuid?.() === 0) chownSync(staged, stats.uid, stats.gid);
      }
    }
    for (const path of texts.keys()) {
      const [{ bytes, wasTouched }, now] = [original(path), orUndefined(() => readFileSync(path))];
      if (wasTouched || (bytes && now ? !bytes.equals(now) : bytes !== now))
        throw new HarnError(
          'project_changed',
          `${relative(cwd, path)} changed while harn worked, so no file was written.`,
          {
            hint: 'Run harn fix again.',
          },
        );
    }
    for (const path of texts.keys()) {
      current = path;
      renameSync(beside(path, 'new'), path);
      undoings.push(() => (original(path).bytes ? renameSync(beside(path, 'old'), path) : rmSync(path)));
    }
  } catch (error) {
    for (const undo of undoings.reverse()) undo();
    throw error instanceof HarnError
      ? error
      : ioError(`write ${relative(cwd, current)}, so no file was changed`, error);
  } finally {
    for (const path of texts.keys())
      for (const ending of ['new', 'old']) orUndefined(() => rmSync(beside(path, ending), { force: true }));
  }
}
