import { toJson } from '../../base/text/plain.js';
import { type Line, paint, toned } from './lines.js';

const writeStdout = process.stdout.write.bind(process.stdout);
// Taken now, since a workflow script is given a `process.exit` that does not exit.
const exit = process.exit.bind(process);
let reported = false;

/**
 * Sends whatever a plugin or a script prints to stderr, so that stdout holds harn's own output alone. Node cannot move
 * file descriptor 1, so a write straight to it, or by a program that inherits it, still reaches stdout.
 */
export function reserveStdout(): void {
  process.stdout.write = (...args: unknown[]): boolean =>
    Reflect.apply(process.stderr.write, process.stderr, args);
}

/** Resolves once the reader has taken the text, or to false if it has gone. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve) => writeStdout(text, (error) => resolve(!error)));
}

export async function printLines(lines: readonly Line[]): Promise<void> {
  await print(paint(lines, process.stdout));
}

/** Prints the one object of a `--json` run. Any later one is dropped. An array is printed bare, as oclif's plugin lists are. */
export async function printReport(kind: string, body: object): Promise<void> {
  if (reported) return;
  reported = true;
  const report = Array.isArray(body) ? body : { schemaVersion: 1, kind, ...body };
  await print(`${toJson(report, process.stdout.isTTY ? 2 : undefined)}\n`);
}

/** Progress and remarks, on stderr. */
export function note(...lines: Line[]): void {
  process.stderr.write(paint(lines, process.stderr));
}

export function warn(message: string): void {
  note([toned('warn', 'Warning: '), message]);
}

/** Exits once both outputs are taken, however slow the reader, and whatever timer a plugin left running. */
export async function exitWhenFlushed(code: number): Promise<never> {
  await Promise.all([print(''), new Promise((resolve) => process.stderr.write('', resolve))]);
  return exit(code);
}
