import { HarnError } from '../../base/errors/harn-error.js';

/**
 * Whether an error means that this one release does not install or start, so that a search may step round it. Any
 * other (`unknown_release`, `registry`, `io`, `install`, `interrupted`) says nothing about the release.
 */
export function isBrokenRelease(error: unknown): error is HarnError {
  return error instanceof HarnError && error.code === 'broken_release';
}

export function brokenRelease(message: string): HarnError {
  return new HarnError('broken_release', message, { hint: 'Choose another release.' });
}
