import type { TurnEvent } from '../../sdk/index.js';

/** Roughly the bytes of vendor output that may wait for a reader. */
const HIGH_WATER = 8 * 1024 * 1024;
const OVERHEAD = 200;

export interface EventQueue {
  /** For one reader. It ends after `result`. */
  events: AsyncIterable<TurnEvent>;
  push(event: TurnEvent, bytes: number): void;
  /** Pending while a reader is behind, so that the vendor waits and memory stays flat. */
  room(): Promise<void> | undefined;
  /** Stops holding the vendor back: a turn that is being ended cannot wait for its reader. */
  release(): void;
}

/** While nobody reads, the oldest events make way for new ones. */
export function createEventQueue(): EventQueue {
  const held = new Set<{ event: TurnEvent; size: number }>();
  let size = 0;
  let reading = false;
  let released = false;
  let wakeReader: (() => void) | undefined;
  let wakeWriter: (() => void) | undefined;

  async function* read(): AsyncGenerator<TurnEvent> {
    reading = true;
    try {
      for (;;) {
        for (const entry of held) {
          held.delete(entry);
          size -= entry.size;
          yield entry.event;
          if (entry.event.type === 'result') return;
        }
        wakeWriter?.();
        await new Promise<void>((resolve) => {
          wakeReader = resolve;
        });
      }
    } finally {
      reading = false;
      wakeWriter?.();
    }
  }

  return {
    events: read(),
    push(event, bytes) {
      if (size > 2 * HIGH_WATER && (!reading || released)) {
        for (const oldest of held) {
          if (size <= HIGH_WATER) break;
          held.delete(oldest);
          size -= oldest.size;
        }
      }
      held.add({ event, size: bytes + OVERHEAD });
      size += bytes + OVERHEAD;
      wakeReader?.();
    },
    room() {
      if (!reading || released || size <= HIGH_WATER) return undefined;
      return new Promise((resolve) => {
        wakeWriter = resolve;
      });
    },
    release() {
      released = true;
      wakeWriter?.();
    },
  };
}
