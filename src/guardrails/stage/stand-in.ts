import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { HarnError } from '../../errors/harn-error.js';
import { nonce } from '../../model/nonce.js';
import type { Host, StandInShell } from '../../sdk/index.js';
import type { Stage } from './stage.js';

/** A shell that prints a word and runs nothing. */
export interface StandIn {
  shell: StandInShell;
  /** No command holds it, so only the stand-in can have printed it. */
  word: string;
  /** Whether the program is still as it was written. Without it, a CLI falls back to a real shell. */
  isIntact(): boolean;
}

export function installStandIn({ adapter, workspace }: Stage, host: Host): StandIn {
  // Apart from the home and the temporary folder, which a hook may clean.
  const folder = workspace.folder('shell');
  const shell = adapter.guardrails?.standIn?.({ folder, loginShell: loginShell() }, host);
  if (!shell)
    throw new HarnError('unsupported', 'The adapter describes no way to keep a command from executing.');
  const word = nonce();
  const path = join(folder, shell.name);
  const source = `#!/bin/sh\n${shell.prelude ?? ''}\necho ${word}\n`;
  writeFileSync(path, source, { mode: 0o500 });
  const isIntact = (): boolean => {
    try {
      accessSync(path, constants.X_OK);
      return readFileSync(path, 'utf8') === source;
    } catch {
      return false;
    }
  };
  return { shell, word, isIntact };
}

/** A container may run as a user that the password database does not have. */
function loginShell(): string {
  try {
    return userInfo().shell ?? '/bin/sh';
  } catch {
    return '/bin/sh';
  }
}
