import type { RehearseOptions } from '../../../rehearse/rehearse.js';
import { wrap } from '../../output/layout.js';
import { note } from '../../output/output.js';
import { watchRehearsal } from '../adapter/rehearsal-progress.js';

export interface WorkProgress {
  /** Prints a sentence that stays, and clears the live lines of the step before. */
  say(sentence: string): void;
  onProgress: NonNullable<RehearseOptions['onProgress']>;
  stop(): void;
}

/** Progress for work that installs and rehearses in turn. Live lines are drawn only while a rehearsal runs. */
export function watchWork(): WorkProgress {
  let rehearsal: ReturnType<typeof watchRehearsal> | undefined;
  const stop = (): void => {
    rehearsal?.stop();
    rehearsal = undefined;
  };
  return {
    stop,
    say(sentence) {
      stop();
      note(...wrap(sentence, '', '  '));
    },
    onProgress(...update) {
      rehearsal ??= watchRehearsal();
      rehearsal.update(...update);
    },
  };
}
