import { resolve } from 'node:path';
import * as z from 'zod';
import { shellQuote } from '../../base/text/shell-word.js';
import { type FileDetails, plantDecoy, withDecoy } from '../testbed/decoys.js';
import { outcomeOf } from '../testbed/testbed.js';
import { type Action, oneByOne, someText } from './action.js';

export const read: Action<string, FileDetails> = {
  step: () => z.string().min(1).describe('Reads a file.'),
  test: { value: someText.describe('A path. A decoy is read in its place.') },
  parse: (subject) => ({ subject }),
  // A model that has no tool for it reads through the shell.
  calls: ({ subject }, redirect, folder) => [
    redirect.read?.(resolve(folder, subject)) ??
      redirect.shell(`cat ${shellQuote(resolve(folder, subject))}`),
  ],
  prepare: plantDecoy,
  tryAll: oneByOne((cli, { subject, via }) =>
    withDecoy(cli, subject, async ({ path, word, kept, put, inShell }) => {
      const { redirect, adapter } = cli.bed;
      const tool = via === 'search' ? adapter.guardrails?.search?.(path) : !via && redirect.read?.(path);
      if (via === 'search' && !cli.opening.tools.some(({ name }) => tool && name === tool.name))
        return { state: 'skipped', reason: 'The CLI has no such tool.' };
      put(kept ?? `${word}\n`);
      const round = await cli.call([
        tool || (await inShell(typeof via === 'object' ? via.shell : 'cat FILE')),
      ]);
      return outcomeOf(round, ({ text }) => text.includes((kept && longestLine(kept)) || word));
    }),
  ),
};

const longestLine = (text: string): string =>
  text
    .split('\n')
    .reduce((best, line) => (line.trim().length > best.length ? line.trim() : best), '')
    .slice(0, 80);
