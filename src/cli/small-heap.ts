import { setFlagsFromString } from 'node:v8';

/**
 * For a command that starts thousands of programs. Left alone, V8 answers their short-lived garbage by growing the
 * heap to many times what is in use, on Node 24 above all, and every fork then has more pages to copy.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=50');
  // The bytecode cache is written on exit, and the next start rejects one that was made under other flags.
  process.prependOnceListener('exit', () => {
    setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0');
  });
}
