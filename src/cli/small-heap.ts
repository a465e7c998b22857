import { setFlagsFromString } from 'node:v8';

/**
 * For a command that starts thousands of programs. Left alone, V8 answers their short-lived garbage by growing the
 * heap to many times what is in use, on Node 24 above all, and every fork then has more pages to copy.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=50');
}
