import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Child, type Environment, type Exit, launch } from '../../base/process/launch.js';
import { createLineSplitter } from '../../base/process/lines.js';
import { createScratch } from '../../base/process/scratch.js';
import { createTail } from '../../base/process/tail.js';
import { wellFormed } from '../../base/text/json-object.js';
import type { Invocation } from '../../sdk/index.js';
import type { Enclosure } from '../options/types.js';
import { layFolder } from './lasting-folder.js';

export const MAX_EVENT_BYTES: number = 32 * 1024 * 1024;

export interface Place {
  cwd: string;
  env: Environment;
  enclosure?: Enclosure;
}

export interface VendorListener {
  line(text: string): void;
  /** A line has passed `MAX_EVENT_BYTES`. */
  overflow(): void;
  /** Called after each chunk of stdout. While the promise is pending, no more is read. */
  pace(): Promise<void> | undefined;
}

export interface VendorProcess extends Omit<Child, 'exited' | 'write' | 'endedAny'> {
  send(message: unknown): void;
  exited: Promise<Exit & { stderr: string }>;
}

/** Carries out an invocation: its files, environment and first input, and stdout cut into lines. */
export function launchVendor(
  binary: string,
  invocation: Invocation,
  place: Place,
  listener: VendorListener,
): VendorProcess {
  if (invocation.folder) layFolder(invocation.folder);
  const files = Object.entries(invocation.files ?? {});
  const scratch = files.length > 0 ? createScratch('turn', place.enclosure?.path) : undefined;
  const pathOf = (name: string): string => join(scratch?.path ?? '', name);
  for (const [name, content] of files) writeFileSync(pathOf(name), content, { mode: 0o600 });
  const fill = (text: string): string =>
    files.reduce((filled, [name]) => filled.replaceAll(`{file:${name}}`, () => pathOf(name)), text);
  const changes = Object.entries(invocation.env ?? {}).map(([name, value]) => [name, value && fill(value)]);

  const lines = createLineSplitter(MAX_EVENT_BYTES);
  const stderr = createTail(16 * 1024);
  const [program, ...words] = [...(place.enclosure?.enter(place.cwd) ?? []), binary];
  const child = launch(program, [...words, ...invocation.args.map(fill)], {
    cwd: place.cwd,
    env: { ...place.env, PWD: place.cwd, ...Object.fromEntries(changes) },
    onStderr: stderr.add,
    onStdout(chunk) {
      for (const line of lines.add(chunk)) listener.line(line);
      if (lines.overflowed()) listener.overflow();
      return listener.pace();
    },
  });

  // A strict JSON reader drops a line that holds half a surrogate pair, and the turn would wait for ever.
  const send = (message: unknown): void => child.write(`${JSON.stringify(wellFormed(message))}\n`);
  if (typeof invocation.input === 'string') {
    child.write(invocation.input);
    child.closeInput();
  } else {
    invocation.input.forEach(send);
  }
  const exited = child.exited.then(async (exit) => {
    for (const line of lines.flush()) listener.line(line);
    await scratch?.remove();
    return { ...exit, stderr: stderr.text() };
  });
  return { ...child, send, exited };
}
