import { realpathSync } from 'node:fs';
import type * as z from 'zod';
import { digestOf } from '../../base/store/digest.js';
import { fingerprint } from '../../catalog/records/subject.js';
import type { Memory } from '../memory.js';
import { onEach, type Pair, type Side } from '../sides.js';
import type { DiffReport } from './schemas.js';

/** What earlier diffs saw of these two builds, by the name of the part that saw it. */
export interface Recall {
  /** Of one build at most, so that a remembered result is always held against a new one. */
  read<Value>(part: string, schema: z.ZodType<Value>): Promise<Partial<Pair<Value>>>;
  write(part: string, side: Side, value: unknown): Promise<void>;
}

/** Only an installed package is remembered. A wrapper, or a build under work, can change while its own file does not. */
export async function openRecall(memory: Memory, sides: Pick<DiffReport, Side>): Promise<Recall> {
  const names = await onEach(async (side) => {
    const { binary, binaryVersion } = sides[side];
    const isPackage = binaryVersion && realpathSync(binary).includes('/node_modules/');
    return isPackage ? digestOf([binaryVersion, fingerprint(binary)]).slice(-16) : undefined;
  });
  return {
    async read(part, schema) {
      const { from, to } = await onEach(async (side) =>
        names[side] ? memory.read(`${names[side]}-${part}`, schema) : undefined,
      );
      return from ? { from } : { to };
    },
    async write(part, side, value) {
      // A cache that cannot be written to costs the next diff some time, and this one nothing.
      if (names[side]) await memory.write(`${names[side]}-${part}`, value).catch(() => {});
    },
  };
}
