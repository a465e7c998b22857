import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse as parseToml, stringify as toToml } from 'smol-toml';
import { isWithin } from '../../adapter-kit/paths.js';
import type { SetupEntry } from '../../sdk/index.js';
import { isObject } from '../../text/json-object.js';
import { realHost } from '../../turn/host.js';

/** Changes to files in the workspace, which can be taken back. */
export interface Edits {
  /** Whether the path's folder is in the workspace, with every link followed. No other path is ever changed. */
  canChange(path: string): boolean;
  /** Puts a file there or, with no content, leaves nothing there. A link is replaced, and never written through. */
  put(path: string, content?: string, mode?: number): void;
  /** Changes one object of a JSON or TOML file. One that does not parse stays as it is, so that the CLI drops it too. */
  change(entry: SetupEntry, change: (value: Record<string, unknown>) => void): void;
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
    change({ file, at }, change) {
      const isToml = file.endsWith('.toml');
      let document: unknown;
      try {
        const text = readFile(file) ?? '';
        document = isToml ? parseToml(text) : JSON.parse(text);
      } catch {
        return;
      }
      const value = at.reduce((node, key) => (node as Record<string, unknown> | undefined)?.[key], document);
      if (!isObject(value)) return;
      change(value);
      put(file, isToml ? toToml(document) : JSON.stringify(document, undefined, 2));
    },
    undo() {
      for (const undo of undoings.splice(0).reverse()) undo();
    },
  };
}
