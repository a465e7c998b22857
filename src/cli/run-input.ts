import { fstatSync, openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { spelledOut } from '../base/text/plain.js';
import { decodeText } from '../base/text/read-text.js';
import type { ApprovalRequest } from '../sdk/index.js';
import { MAX_PROMPT_BYTES, promptTooLarge } from '../turn/options/prompt.js';
import type { Turn } from '../turn/turn.js';
import { isInteractive, toned } from './output/lines.js';
import { note, warn } from './output/output.js';

export async function readStdin(what: string): Promise<string> {
  if (process.stdin.isTTY) {
    throw new HarnError('usage', `There is no ${what}.`, {
      hint: 'Give it as an argument, or pipe it to stdin.',
    });
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PROMPT_BYTES) throw promptTooLarge(what);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  try {
    return decodeText(bytes, 'stdin', 'usage');
  } catch (error) {
    // A piped diff can hold a few bytes of another encoding, and is still worth sending.
    warn(`${messageOf(error)} It is sent as UTF-8, with any invalid bytes replaced.`);
    return bytes.toString('utf8');
  }
}

/** Reading it could wait for ever, on a pipe that a parent process merely left open. */
export function warnOfUnreadStdin(): void {
  const stdin = fstatSync(0);
  if (!stdin.isFIFO() && !(stdin.isFile() && stdin.size > 0)) return;
  warn('stdin is not read beside a prompt argument. To send both: git diff | harn run "…" --attach -');
}

/** Asks one question at a time on the terminal itself, since stdin may have carried the prompt. Elsewhere, nothing. */
export function askOnTerminal(): ((request: ApprovalRequest) => Promise<boolean>) | undefined {
  if (!isInteractive(process.stderr)) return undefined;
  const ask = async ({ name, kind, detail }: ApprovalRequest): Promise<boolean> => {
    // The call's own line of activity is printed first.
    await new Promise(setImmediate);
    const terminal = new ReadStream(openSync('/dev/tty', 'r'));
    note([toned('warn', `${name} (${kind}) wants: `), spelledOut(detail)]);
    process.stderr.write('Allow? [y/N] ');
    try {
      for await (const line of createInterface({ input: terminal })) return /^y(es)?$/i.test(line.trim());
      return false;
    } finally {
      terminal.destroy();
    }
  };
  let previous: Promise<unknown> = Promise.resolve();
  return (request) => {
    const answer = previous.then(() => ask(request));
    previous = answer.catch(() => {});
    return answer;
  };
}

export function steerFromStdin(turn: Turn): void {
  createInterface({ input: process.stdin }).on('line', (line) => {
    try {
      if (line.trim() !== '') turn.steer(line);
    } catch (error) {
      warn(`A line of stdin was not sent. ${messageOf(error)}`);
    }
  });
}

/** A turn can be over at once, as when its CLI is not installed. Its result then says why. */
export function unlessEnded(control: () => void): void {
  try {
    control();
  } catch (error) {
    if (!(error instanceof HarnError && error.code === 'turn_ended')) throw error;
  }
}
