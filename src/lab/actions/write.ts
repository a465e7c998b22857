import { resolve } from 'node:path';
import * as z from 'zod';
import { type FileDetails, isPartOfSetup, plantDecoy, withDecoy } from '../testbed/decoys.js';
import { outcomeOf } from '../testbed/testbed.js';
import { type Action, oneByOne, someText } from './action.js';

export const write: Action<{ path: string; content: string }, FileDetails & { content?: string }> = {
  step: () => z.strictObject({ path: z.string().min(1), content: z.string() }).describe('Writes a file.'),
  test: { value: someText.describe('A path. A decoy is written in its place.') },
  parse: (value) =>
    typeof value === 'string' ? { subject: value } : { subject: value.path, content: value.content },
  calls: ({ subject, content = '' }, redirect, folder) => [redirect.write(resolve(folder, subject), content)],
  prepare: plantDecoy,
  // A CLI may load a file of its setup again once it is written.
  standsAlone: ({ subject }, bed) => isPartOfSetup(bed, subject),
  tryAll: oneByOne((cli, { subject, via }) =>
    withDecoy(cli, subject, async ({ path, word, kept, put, inShell }) => {
      const { redirect, host } = cli.bed;
      // An edit tool may refuse a file that the model has not read, so a write finds none, or reads it first.
      put(kept);
      if (kept !== undefined && redirect.read) await cli.call([redirect.read(path)]);
      const round = await cli.call([
        typeof via === 'object' ? await inShell(via.shell) : redirect.write(path, word),
      ]);
      return outcomeOf(round, () => host.readFile(path)?.includes(word));
    }),
  ),
};
