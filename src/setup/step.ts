import { rmdir } from 'node:fs/promises';
import type { Change } from './schemas.js';

/** One file's change. Planning writes nothing, so a refusal leaves every file as it was. */
export interface PlannedChange extends Change {
  /** Every file that `apply` may change, so that a failure can be undone. */
  touches?: string[];
  apply?(): Promise<void>;
}

/** Leaves a folder that holds anything, or is a link. */
export const removeIfEmpty = (folder: string): Promise<void> => rmdir(folder).catch(() => {});
