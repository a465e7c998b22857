import { constants, cpSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin } from '../../base/paths.js';
import { editText } from '../../base/text/read-text.js';
import { realHost } from '../../turn/host.js';
import type { Lab } from '../lab.js';

/** Changes to files as the lab's programs see them, which are taken back when this is disposed of. */
export interface Edits extends Disposable {
  /** Puts a file there or, with no content, leaves nothing there. A link is replaced, and never written through. */
  put(path: string, content?: string | Buffer, mode?: number): void;
  /** Rewrites a text file. Its encoding and its byte order mark stay. */
  change(path: string, change: (text: string) => string): void;
}

const AS_IT_IS = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };

/** No path is ever changed unless its folder, with every link followed, is throwaway. */
export function trackEdits(lab: Lab): Edits {
  const { realPath, readFile } = realHost(lab.path, {}, lab.root);
  const undoings: (() => void)[] = [];
  const reach = (path: string): string | undefined => {
    const place = join(realPath(dirname(path)), basename(path));
    return isWithin(place, [lab.path, ...(lab.copy?.parts ?? [])]) ? lab.root + place : undefined;
  };
  const put: Edits['put'] = (path, content, mode) => {
    const place = reach(path);
    if (!place) return;
    const made = mkdirSync(dirname(place), { recursive: true });
    const kept = lstatSync(place, { throwIfNoEntry: false }) && join(lab.folder('kept'), 'file');
    if (kept) cpSync(place, kept, AS_IT_IS);
    rmSync(place, { recursive: true, force: true });
    if (content !== undefined) writeFileSync(place, content, { flag: 'wx', mode });
    undoings.push(() => {
      if (reach(path) !== place) return;
      rmSync(made ?? place, { recursive: true, force: true });
      if (kept) cpSync(kept, place, AS_IT_IS);
    });
  };
  return {
    put,
    change(path, change) {
      if (readFile(path) !== undefined) put(path, editText(readFileSync(lab.reach(path)), path, change));
    },
    [Symbol.dispose]() {
      for (const undo of undoings.splice(0).reverse()) undo();
    },
  };
}
