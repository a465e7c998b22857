// Apart from the desk, since the published types name these and must not lead to a bundled library.
import type { EntryOf } from '../journal/entries.js';

export interface Question extends Pick<EntryOf<'approval_asked'>, 'number' | 'label' | 'rev' | 'commit'> {
  show: string;
}

export type Decision = Pick<EntryOf<'approval_answered'>, 'approved' | 'note'>;

/** Puts a question to a person who is at hand. Resolves to nothing if they leave it for later. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<Decision | undefined>;
