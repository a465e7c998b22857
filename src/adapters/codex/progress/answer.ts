import type { TurnRequest, VendorEvent } from '../../../sdk/index.js';

export interface Answer {
  add(text: string, phase: string | undefined): void;
  /** Another message from the user, or a hook's, asks for a new answer. */
  supersede(): void;
  text(): string | undefined;
  /** A warning, if the model said nothing or only what it was doing. */
  doubts(): VendorEvent[];
}

/** A model marks a message as a progress note, a part of the answer or the final one. Some mark none. */
export function collectAnswer({ schema }: TurnRequest): Answer {
  let parts: string[] = [];
  let isOpen = false;
  let isMarked = false;
  let note: string | undefined;
  return {
    add(text, phase) {
      if (phase === 'commentary') {
        note = text;
        if (!isMarked) parts = [];
        return;
      }
      if (text.trim() === '' && parts.length > 0) return;
      // Under a schema, each message is a whole value.
      parts = isOpen && !schema ? [...parts, text] : [text];
      isOpen = phase === 'partial_answer';
      isMarked = phase !== undefined;
    },
    supersede() {
      [isOpen, isMarked] = [false, false];
    },
    text: () => (parts.length > 0 ? parts.join('\n\n') : note),
    doubts() {
      if (parts.some((part) => part.trim() !== '')) return [];
      const ending = note === undefined ? 'with an empty answer' : 'on a progress note, with no final answer';
      return [{ type: 'warning', message: `Codex ended the turn ${ending}.` }];
    },
  };
}
