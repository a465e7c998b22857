import { join, resolve } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { blobPath, checkBlob } from '../../base/store/blobs.js';
import { readChain } from '../../base/store/chain-reader.js';
import type { PublicKey } from '../../base/store/key.js';
import { checkSignature } from '../../base/store/seal.js';
import { type TraceEntry, type TraceReport, traceEntrySchema, type Verification } from '../schemas.js';
import { blobFolderOf, TRACE_NAME, TRACE_PURPOSE } from './trace.js';

type Problem = NonNullable<Verification['problem']>;

/**
 * Checks a trace, or the folder that holds one, against a key that the caller trusts. `onEntry` sees every entry
 * that can be read, also those past a bad signature.
 */
export async function verifyTrace(
  path: string,
  key: PublicKey | undefined,
  onEntry?: (entry: TraceEntry) => void,
): Promise<Verification> {
  const tracePath = isFolder(path) ? resolve(join(path, TRACE_NAME)) : resolve(path);
  let first: TraceEntry | undefined;
  let last: TraceEntry | undefined;
  let foreign: Problem | undefined;
  let damage: Problem | undefined;

  const end = await readChain(tracePath, async (raw) => {
    const seal = checkSignature(TRACE_PURPOSE, raw.digest, raw.signature, key);
    const entry = traceEntrySchema.safeParse(raw).data;
    if (!entry && seal === 'valid') {
      throw new HarnError(
        'unsupported',
        `${tracePath}:${raw.seq}: this version of harn cannot read the entry.`,
        {
          hint: 'Update harn.',
        },
      );
    }
    if (!entry) return 'the line is not an entry of a gate trace';
    if ((entry.type === 'start') !== !first || last?.type === 'verdict') return 'the entry is out of place';
    first ??= entry;
    last = entry;
    onEntry?.(entry);

    const { keyId } = entry.signature;
    const line = entry.seq;
    if (seal === 'tampered' || keyId !== first.signature.keyId) {
      damage ??= { code: 'tampered', line, message: 'the entry was changed after it was signed' };
    } else if (seal === 'foreign_key') {
      const trusted = key ? `not by the trusted key ${key.keyId}` : 'and this machine has no key';
      foreign ??= {
        code: 'foreign_key',
        line,
        message: `it is signed by the key ${keyId.slice(0, 32)}, ${trusted}`,
      };
    }
    damage ??= await checkOutput(entry, blobFolderOf(tracePath));
    return undefined;
  });

  if (end.status !== 'intact') {
    damage ??= {
      code: end.status === 'torn' ? 'truncated' : 'tampered',
      line: end.line,
      message: end.reason,
    };
  } else if (last?.type !== 'verdict') {
    const message = 'the trace ends before its verdict: it was cut off, or its run was killed';
    damage ??= { code: 'truncated', line: end.head.count + 1, message };
  }
  const problem = damage ?? foreign;
  if (problem || first?.type !== 'start' || last?.type !== 'verdict')
    return { valid: false, tracePath, problem };
  const { revision, base } = first;
  return {
    valid: true,
    tracePath,
    traceDigest: last.digest,
    keyId: key?.keyId,
    passed: last.passed,
    revision,
    base,
  };
}

async function checkOutput(entry: TraceEntry, folder: string): Promise<Problem | undefined> {
  if (entry.type !== 'check' || entry.output.text !== undefined) return undefined;
  const state = await checkBlob(folder, entry.output);
  if (state === 'intact') return undefined;
  const what = `the output of ${entry.slot}, ${blobPath('blobs', entry.output)},`;
  const message = state === 'changed' ? `${what} was edited` : `${what} is missing from the trace's folder`;
  return { code: state === 'changed' ? 'tampered' : 'truncated', line: entry.seq, message };
}

/** A trace's entries, and whether they can be trusted. */
export async function readTrace(path: string, key: PublicKey | undefined): Promise<TraceReport> {
  const entries: TraceEntry[] = [];
  return { ...(await verifyTrace(path, key, (entry) => entries.push(entry))), entries };
}
