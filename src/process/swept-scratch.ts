import type { Scratch } from './scratch.js';
import { findProcess } from './table.js';
import { endTree } from './tree.js';

/**
 * The same folder, whose `remove` first ends every process that names it in its environment. That finds a sandbox's
 * helper that has dropped the tag and outlived its parent, since it keeps its `TMPDIR`.
 */
export function swept({ path, remove }: Scratch): Scratch {
  return {
    path,
    async remove() {
      await endTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag: path });
      await remove();
    },
  };
}
