import { lstatSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from '../../adapter-kit/paths.js';
import { editText } from '../../text/read-text.js';
import { realHost } from '../../turn/host.js';

/** Changes to files in the workspace, which can be taken back. */
export interface Edits {
  /** Whether the path's folder is in the workspace, with every link followed. No other path is ever changed. */
  canChange(path: string): boolean;
  /** Puts a file there or, with no content, leaves nothing there. A link is replaced, and never written through. */
  put(path: string, content?: string | Buffer, mode?: number): void;
  /** Changes the text of a file, if it has one. Its encoding and its byte order mark stay. */
  change(file: string, rewrite: (text: string) => string): void;
  undo(): void;
}

export function trackEdits(workspace: string): Edits {
  const { realPath, readFile } = realHost(workspace, {});
  const undoings: (() => void)[] = [];
  const canChange = (path: string): boolean => isWithin(realPath(dirname(path)), [workspace]);
  const put: Edits['put'] = (path, content, mode) => {
    if (!canChange(path)) return;
    const made = mkdirSync(dirname(path), { recursive: true });
    const kept =
      lstatSync(path, { throwIfNoEntry: false }) && join(mkdtempSync(join(workspace, 'kept-')), 'file');
    if (kept) renameSync(path, kept);
    if (content !== undefined) writeFileSync(path, content, { flag: 'wx', mode });
    undoings.push(() => {
      if (!canChange(path)) return;
      rmSync(made ?? path, { recursive: true, force: true });
      if (!kept) return;
      mkdirSync(dirname(path), { recursive: true });
      renameSync(kept, path);
    });
  };
  return {
    canChange,
    put,
    change(file, rewrite) {
      if (readFile(file) !== undefined) put(file, editText(readFileSync(file), file, rewrite));
    },
    undo() {
      for (const undo of undoings.splice(0).reverse()) undo();
    },
  };
}
