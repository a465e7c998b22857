import type { FoundSetup, SetupPart, SetupText } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';

export const { valueAt, partAt, wholeFile, grouped } = parts;

/** What one kind of file adds to a setup. */
export type Found = Partial<
  Pick<
    FoundSetup,
    'files' | 'rules' | 'hooks' | 'instructions' | 'texts' | 'helpers' | 'sandboxes' | 'others'
  >
>;

export const { listOr, objectOr } = json;

export const commaIn = (source: SetupText): SetupPart[] =>
  setup.trailingComma(source, 'Claude Code ignores the whole file for it.');
