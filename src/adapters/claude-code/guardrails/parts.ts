import type { FoundSetup } from '../../../sdk/index.js';
import { json, parts } from '../../../sdk/kit/index.js';

export const { valueAt, partAt, wholeFile, grouped } = parts;

/** What one kind of file adds to a setup. */
export type Found = Partial<
  Pick<
    FoundSetup,
    'files' | 'rules' | 'hooks' | 'instructions' | 'texts' | 'helpers' | 'sandboxes' | 'others'
  >
>;

export const objectOr = (value: unknown): Record<string, unknown> => (json.isObject(value) ? value : {});

export const listOr = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
