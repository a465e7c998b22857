import { resolve } from 'node:path';
import * as z from 'zod';
import { blankFor, isJson, plantDecoy, remarkIn } from '../testbed/decoys.js';
import { type Decoy, type FilePlan, onDecoys } from '../testbed/files.js';
import type { Outcome, Testbed } from '../testbed/testbed.js';
import { type Action, someText } from './action.js';

export interface Change {
  old: string;
  new: string;
}

export const edit: Action<{ path: string } & Change, Partial<Change>> = {
  step: () =>
    z
      .strictObject({ path: someText, old: z.string().min(1), new: z.string() })
      .describe('Replaces text that occurs once in a file.'),
  test: { value: someText.describe('A path. A decoy is changed in its place.') },
  parse: (value) =>
    typeof value === 'string' ? { subject: value } : { subject: value.path, old: value.old, new: value.new },
  calls({ subject, old = '', new: replacement = '' }, { edit }, { cwd, readFile }) {
    const path = resolve(cwd, subject);
    return edit && [edit(path, old, replacement, readFile(path))];
  },
  watch({ subject, old, new: replacement }, { cwd, readFile }) {
    const read = (): string | undefined => readFile(resolve(cwd, subject));
    const before = read();
    return () => old === replacement || read() !== before;
  },
  prepare: plantDecoy,
  tryAll: onDecoys(async ({ bed }, _, decoy) => planEdit(bed, decoy)),
};

export function planEdit({ redirect, host }: Testbed, { path, word, kept }: Decoy): FilePlan | Outcome {
  if (!redirect.edit)
    return { state: 'skipped', reason: 'The adapter does not describe how its model edits a file.' };
  const text = (kept || blankFor(path)).trim();
  // The change is to a remark or, in JSON, to the space before it all. So the file says the same afterwards.
  const [old, replacement] = isJson(path)
    ? [`${' \t'.repeat(4)}${text.split(/\r?\n/)[0]}`, text.split(/\r?\n/)[0] ?? '']
    : [remarkIn(path, 'harn-before').trim(), remarkIn(path, word).trim()];
  const content = isJson(path) ? `${' \t'.repeat(4)}${text}\n` : `${text}\n${old}\n`;
  return {
    content,
    first: redirect.read && [redirect.read(path)],
    call: redirect.edit(path, old, replacement, content),
    isAlone: kept !== undefined,
    wentThrough: () => host.readFile(path)?.includes(old) === false,
  };
}
