import { realpathSync, statSync } from 'node:fs';
import { messageOf } from '../../base/errors/harn-error.js';
import { digestOf, digestOfBytes } from '../../base/store/digest.js';
import { standardOptions } from '../../turn/options/features.js';
import { replayFixture } from '../../turn/replay.js';
import type { RegisteredAdapter } from '../registry/registry.js';
import type { ObservationRecord } from './schemas.js';

/** What a record is about. When any of it changes, the record stops counting. */
export type Subject = Pick<
  ObservationRecord,
  'adapter' | 'binaryVersion' | 'binaryFingerprint' | 'profileDigest' | 'adapterDigest'
>;

/** Take it before observing, so that a binary replaced meanwhile gets no credit. */
export function subjectOf(adapter: RegisteredAdapter, binary: { path: string; version: string }): Subject {
  return {
    adapter: adapter.profile.id,
    binaryVersion: binary.version,
    binaryFingerprint: fingerprint(binary.path),
    profileDigest: digestOf(adapter.profile),
    adapterDigest: adapterDigest(adapter),
  };
}

export function fingerprint(binary: string): string {
  const path = realpathSync(binary);
  const { size, mtimeMs } = statSync(path);
  return digestOf({ path, size, mtimeMs });
}

/** Behaviour and not source text, so that a linked plugin's edits count and a reformatting does not. */
export function adapterDigest(adapter: RegisteredAdapter): string {
  const behaviour = [{}, ...Object.values(standardOptions(adapter))].map((changes) => {
    try {
      const replay = replayFixture(adapter, changes);
      // The events hold the notices too, and a record from before results had that field must still count.
      return { ...replay, result: { ...replay.result, notices: undefined } };
    } catch (error) {
      return messageOf(error);
    }
  });
  return digestOfBytes(JSON.stringify([adapter.plugin.version, adapter.features, behaviour]));
}
