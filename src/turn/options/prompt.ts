import { HarnError } from '../../base/errors/harn-error.js';

export const MAX_PROMPT_BYTES: number = 8 * 1024 * 1024;

export function checkText(text: string, name: string): void {
  if (text.trim() === '')
    throw new HarnError('usage', `The ${name} is empty.`, { hint: 'Say what the agent should do.' });
  if (Buffer.byteLength(text) > MAX_PROMPT_BYTES) throw promptTooLarge(name);
}

export function promptTooLarge(name: string): HarnError {
  return new HarnError('limit', `The ${name} is larger than 8 MiB.`, {
    hint: 'Put the material in a file, and ask the agent to read it.',
  });
}
