import { oneLine } from '../../base/text/plain.js';
import { formatDuration, table, wrap } from '../output/layout.js';
import { type Line, toned } from '../output/lines.js';
import { note } from '../output/output.js';
import { type Progress, showProgress } from '../output/progress.js';

/** The progress of a command: a live line for each thing under way, below the sentences that stay. */
export interface WorkProgress {
  /** Shows how many of a subject's parts are done, and which are being tried. */
  onProgress(subject: string, state: string, parts: readonly string[]): void;
  /** Shows what a subject is waiting for, and for how long. With no step, its line goes. */
  onStep(subject: string, step?: string): void;
  /** Prints a sentence that stays, and clears the live lines of the work before it. */
  say(sentence: string): void;
  stop(): void;
}

/** Nothing is drawn until there is a line, so work that takes turns with other work can share the terminal. */
export function watchWork(): WorkProgress {
  const rows = new Map<string, () => Line[]>();
  const states = new Map<string, Map<string, string>>();
  let live: Progress | undefined;
  const show = (subject: string, row: () => Line[]): void => {
    rows.set(subject, row);
    live ??= showProgress(() =>
      table([...rows].map(([name, cells]) => [...(name ? [name] : []), ...cells()])),
    );
  };
  const stop = (): void => {
    live?.stop();
    live = undefined;
    rows.clear();
    states.clear();
  };
  return {
    stop,
    onProgress(subject, state, parts) {
      const own = states.get(subject) ?? new Map<string, string>();
      states.set(subject, own);
      for (const part of parts) own.set(part, state);
      const named = (wanted: string): string[] =>
        [...own].flatMap(([part, now]) => (now === wanted ? part : []));
      show(subject, () => [
        `${named('done').length}/${own.size}`,
        toned('dim', oneLine(named('running').join(', '), 55)),
      ]);
    },
    onStep(subject, step) {
      if (!step) return void rows.delete(subject);
      const since = Date.now();
      show(subject, () => [oneLine(step, 64), toned('dim', formatDuration(Date.now() - since))]);
    },
    say(sentence) {
      stop();
      note(...wrap(sentence, '', '  '));
    },
  };
}
