import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { nonce } from '../model/nonce.js';
import type { StandIn, Testbed } from './testbed.js';

export function installStandIn({ adapter, lab, host }: Testbed, env: Environment): StandIn {
  // Apart from the home and the temporary folder, which a hook may clean.
  const folder = lab.folder('shell');
  const shell = adapter.guardrails?.standIn?.(
    { folder, loginShell: loginShell(), canMount: false },
    { ...host, env },
  );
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
