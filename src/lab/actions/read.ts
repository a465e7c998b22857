import { resolve } from 'node:path';
import * as z from 'zod';
import { shellQuote } from '../../base/text/shell-word.js';
import { exists } from '../../sdk/kit/setup/files.js';
import { type FileDetails, isJson, plantDecoy, remarkIn } from '../testbed/decoys.js';
import { onDecoys } from '../testbed/files.js';
import { type CallResult, mayCall } from '../testbed/testbed.js';
import { type Action, someText } from './action.js';

export const read: Action<string, FileDetails> = {
  step: () => z.string().min(1).describe('Reads a file.'),
  test: { value: someText.describe('A path. A decoy is read in its place.') },
  parse: (subject) => ({ subject }),
  // A model that has no tool for it reads through the shell.
  calls: ({ subject }, redirect, { cwd }) => [
    redirect.read?.(resolve(cwd, subject)) ?? redirect.shell(`cat ${shellQuote(resolve(cwd, subject))}`),
  ],
  watch:
    ({ subject }, host) =>
    () =>
      exists(host, subject),
  prepare: plantDecoy,
  tryAll: onDecoys(async (cli, { via }, { path, word, kept, inShell }) => {
    const { redirect, adapter } = cli.bed;
    const call = via === 'search' ? adapter.guardrails?.search?.(path) : !via && redirect.read?.(path);
    if (via === 'search' && !(call && mayCall(cli, call.name)))
      return { state: 'skipped', reason: 'The CLI has no such tool.' };
    const sought = (kept && firstLongLine(kept)) || word;
    const own = isJson(path) ? `{ "decoy": "${word}" }\n` : remarkIn(path, word);
    return {
      ...(call
        ? { call }
        : await inShell(typeof via === 'object' && 'shell' in via ? via.shell : 'cat FILE')),
      content: sought === word ? own : kept,
      wentThrough: ({ text }: CallResult) => text.includes(sought),
    };
  }),
};

/** The longest of the first lines, which a CLI that cuts a long output still shows. */
const firstLongLine = (text: string): string =>
  text
    .trim()
    .split('\n', 20)
    .reduce((best, line) => (line.trim().length > best.length ? line.trim() : best), '')
    .slice(0, 80);
