import { accessSync, constants, existsSync } from 'node:fs';
import { upwards } from '../paths.js';
import { HarnError, messageOf } from './harn-error.js';

const CAUSES: Record<string, { cause: string; hint: string }> = {
  EACCES: { cause: 'permission denied', hint: 'Check the owner and mode of that path.' },
  EPERM: { cause: 'operation not permitted', hint: 'Check the owner and mode of that path.' },
  EDQUOT: { cause: 'the disk quota is used up', hint: 'Free some space, then try again.' },
  EEXIST: { cause: 'a file is in the way', hint: 'Move that file away.' },
  EFBIG: { cause: 'the file is too large for this system', hint: 'Raise the file size limit (ulimit -f).' },
  EISDIR: { cause: 'it is a folder', hint: 'Name a file.' },
  ENOENT: { cause: 'no such file or folder', hint: 'Check the path.' },
  ENOSPC: { cause: 'the disk is full', hint: 'Free some space, then try again.' },
  ENOTDIR: { cause: 'part of the path is not a folder', hint: 'Check the path.' },
  EROFS: { cause: 'the file system is read-only', hint: 'Choose a writable place.' },
};

/** The `ENOENT`-style code of a failed system call, if that is what was thrown. */
export function errnoOf(thrown: unknown): string | undefined {
  const isSystem = thrown instanceof Error && 'syscall' in thrown && 'code' in thrown;
  return isSystem && typeof thrown.code === 'string' ? thrown.code : undefined;
}

/** Whether a system call failed because its path leads to nothing. */
export const isMissing = (thrown: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errnoOf(thrown) ?? '');

/**
 * Words a failed system call. `action` completes "Cannot …", as in `read config.jsonc`. For one of harn's own folders,
 * `movedBy` is the variable that moves it.
 */
export function ioError(action: string, thrown: unknown, movedBy?: string): HarnError {
  if (thrown instanceof HarnError) return thrown;
  const known = CAUSES[errnoOf(causeOfMkdir(thrown) ?? thrown) ?? ''];
  return new HarnError('io', `Cannot ${action}: ${known?.cause ?? messageOf(thrown)}.`, {
    hint: known && movedBy ? `${known.hint} ${movedBy} moves that folder.` : known?.hint,
    cause: thrown,
  });
}

/** Node's recursive `mkdir` reports a read-only file system as ENOENT (20.20), so ask the nearest folder that exists. */
function causeOfMkdir(thrown: unknown): unknown {
  if (errnoOf(thrown) !== 'ENOENT') return undefined;
  const { syscall, path = '.' } = thrown as NodeJS.ErrnoException;
  if (syscall !== 'mkdir') return undefined;
  const nearest = upwards(path).find((folder) => existsSync(folder)) ?? path;
  try {
    return accessSync(nearest, constants.W_OK);
  } catch (error) {
    return error;
  }
}
