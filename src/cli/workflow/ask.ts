import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ask } from '../../workflow/approval/question.js';
import { isInteractive, paint } from '../output/lines.js';
import { note } from '../output/output.js';
import { questionLines } from '../render/workflow/approvals.js';

/** Long enough to read what the terminal has buffered. */
const TYPE_AHEAD_MS = 100;

/** Some CI services give a job a terminal, at which nobody sits. */
export const hasPerson = (): boolean =>
  Boolean(process.stdin.isTTY) && isInteractive(process.stderr) && /^(|0|false)$/i.test(process.env.CI ?? '');

/** Has no default, since an answer is final. The end of input leaves the question for later. */
export const askForApproval: Ask = async (question, signal) => {
  if (process.stdin.readableEnded) return undefined;
  await dropTypeAhead();
  process.stderr.write(paint(['', ...questionLines(question), ''], process.stderr));
  // The terminal edits the line itself, and so Ctrl-C stays the signal that it is during the rest of the run.
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  const lines = reader[Symbol.asyncIterator]();
  const prompt = async (text: string): Promise<string | undefined> => {
    process.stderr.write(text);
    const { done, value } = signal.aborted ? { done: true, value: '' } : await lines.next();
    if (done) note('');
    return done ? undefined : value.trim();
  };
  try {
    let word: string | undefined = '';
    while (word !== undefined && !/^(y|yes|n|no|l|later)$/i.test(word))
      word = await prompt(`Approve ${question.number}? Type yes, no or later: `);
    if (word === undefined || /^l/i.test(word)) return undefined;
    return { approved: /^y/i.test(word), note: (await prompt('Add a note, or press Enter: ')) || undefined };
  } finally {
    reader.close();
  }
};

/** What was typed before the question appeared is no answer to it. Raw mode also gives up half a line. */
async function dropTypeAhead(): Promise<void> {
  process.stdin.setRawMode(true).resume();
  await sleep(TYPE_AHEAD_MS);
  process.stdin.setRawMode(false).pause();
}
