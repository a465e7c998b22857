import type { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { RunFolder } from '../run-folder.js';
import type { EntryBody, JournalEntry, Payload } from './entries.js';
import type { Journal } from './journal.js';
import { storePayload } from './payload.js';
import { applyEntry, lastLeg, type RunState } from './state.js';

/** The journal as a running leg writes it. */
export interface Recorder extends Omit<Journal, 'append'> {
  /** Writes an entry and folds it into the state. A failure halts the leg, and is thrown. */
  record(body: EntryBody): void;
  /** Stores a value for an entry, and fails like `record`. */
  store(json: string): Promise<Payload>;
  /** Says a thing once. */
  warn(message: string): void;
  /** Halts the leg for a disk that it cannot write to. That is no failure of the work, so the run ends in an error. */
  fail(error: unknown): never;
  /** Why the run could not write, if it could not. */
  failure(): HarnError | undefined;
}

const MAX_WARNINGS = 100;

export function createRecorder(
  { append, ...journal }: Journal,
  { folder, state }: { folder: RunFolder; state: RunState },
  { halt, onEntry }: { halt(cause: unknown): void; onEntry?(entry: JournalEntry): void },
): Recorder {
  let failure: HarnError | undefined;
  const fail = (error: unknown): never => {
    failure ??= ioError(`write to ${folder.path}`, error, 'HARN_ROOT');
    halt(failure);
    throw failure;
  };
  const record = (body: EntryBody): void => {
    let entry: JournalEntry;
    try {
      entry = append(body);
    } catch (error) {
      throw fail(error);
    }
    applyEntry(state, entry);
    try {
      onEntry?.(entry);
    } catch (error) {
      halt(error);
    }
  };
  return {
    ...journal,
    record,
    store: (json) => storePayload(folder, json).catch(fail),
    warn(message) {
      const { warnings } = lastLeg(state);
      if (warnings.length < MAX_WARNINGS && !warnings.includes(message)) record({ type: 'warning', message });
    },
    fail,
    failure: () => failure,
  };
}
