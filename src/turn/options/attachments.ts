import { basename } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { oneLine } from '../../base/text/plain.js';
import { decodeText, readNamedBytes } from '../../base/text/read-text.js';
import { MAX_PROMPT_BYTES } from './prompt.js';
import type { Attachment } from './types.js';

/** The attachments as the text that follows a prompt. */
export async function attachedText(
  attachments: readonly Attachment[] = [],
  warn?: (message: string) => void,
): Promise<string> {
  const read = await Promise.all(attachments.map((each) => (typeof each === 'string' ? load(each) : each)));
  for (const { name, text } of read)
    if (text.trim() === '') warn?.(`The attachment "${oneLine(name)}" is empty.`);
  return read.map(({ name, text }) => `\n\nAttachment: ${oneLine(name)}\n${fenced(text)}`).join('');
}

async function load(path: string): Promise<Exclude<Attachment, string>> {
  const bytes = await readNamedBytes(path, MAX_PROMPT_BYTES);
  if (!bytes)
    throw new HarnError('usage', `The attachment ${path} does not exist.`, { hint: 'Check the path.' });
  return { name: basename(path), text: decodeText(bytes, path, 'usage') };
}

/** The fence is longer than any in the text, which so cannot end its own attachment. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.replace(/\n$/, '')}\n${fence}`;
}
