import type { Adapter } from '../sdk/index.js';
import * as vendors from './index.js';

/** Every adapter that ships with harn: by name, with the optional ones last. */
export const builtInAdapters: readonly Adapter[] = Object.values(vendors).sort(
  (a, b) => Number(a.optional ?? false) - Number(b.optional ?? false),
);
