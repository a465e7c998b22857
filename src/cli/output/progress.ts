import { createLogUpdate } from 'log-update';
import { isInteractive, type Line, paint } from './lines.js';
import { note } from './output.js';

export interface Progress {
  /** Prints lines that stay, above the live ones. */
  log(...lines: Line[]): void;
  /** Leaves the terminal to `work`, and prints afterwards what was logged meanwhile. */
  suspend<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Clears the live lines. */
  stop(): void;
}

const FRAME_MS = 100;

/** Redraws `view` on stderr while work goes on. Off a terminal it draws nothing. */
export function showProgress(view: () => Line[]): Progress {
  if (!isInteractive(process.stderr)) return { log: note, suspend: (work) => work(), stop() {} };
  // Hiding the cursor would install signal handlers of the library's own.
  const update = createLogUpdate(process.stderr, { showCursor: true });
  let stopped = false;
  let height = 0;
  let held: Line[] | undefined;
  const draw = (): void => {
    if (held || stopped) return;
    const lines = view();
    // log-update 7.2 leaves an unchanged last line where it was when the lines above it grow fewer or more.
    if (lines.length !== height) update.clear();
    height = lines.length;
    update(paint(lines, process.stderr).trimEnd());
  };
  const timer = setInterval(draw, FRAME_MS).unref();
  return {
    log(...lines) {
      if (held) return void held.push(...lines);
      update.clear();
      note(...lines);
      // Lines can come faster than frames, and would keep the view off the screen.
      queueMicrotask(draw);
    },
    async suspend(work) {
      update.clear();
      held = [];
      try {
        return await work();
      } finally {
        note(...held);
        held = undefined;
      }
    },
    stop() {
      stopped = true;
      clearInterval(timer);
      update.clear();
    },
  };
}
