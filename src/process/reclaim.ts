import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);
let collect: (() => void) | undefined;

/**
 * Collects garbage now. V8 lets its heap grow to several times what is live, which after a few events of
 * tens of megabytes is hundreds of megabytes.
 */
export function reclaimMemory(): void {
  if (!collect) {
    // Loaded on use, since few runs get here.
    const v8 = load('node:v8') as typeof import('node:v8');
    const vm = load('node:vm') as typeof import('node:vm');
    v8.setFlagsFromString('--expose-gc');
    collect = vm.runInNewContext('gc') as () => void;
    // V8 rejects cached bytecode under other flags than it was made with.
    if (!globalThis.gc) v8.setFlagsFromString('--no-expose-gc');
  }
  collect();
}
