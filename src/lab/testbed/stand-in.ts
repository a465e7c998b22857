import { accessSync, constants, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Reach, StandInShell } from '../../sdk/index.js';
import { nonce } from '../model/nonce.js';
import type { StandIn, Testbed } from './testbed.js';

/** Only bash can connect without starting a program. With `-p`, no variable makes it run a file first. */
export const PROBING_SHELL: string | undefined = ['/bin/bash', '/usr/bin/bash'].find(existsSync);

/** How the adapter has its CLI use a program in this folder as the shell. */
export function describeStandIn(
  { adapter, lab, host }: Testbed,
  env: Environment,
): StandInShell & { path: string } {
  // Apart from the home and the temporary folder, which a hook may clean.
  const folder = lab.folder('shell');
  const place = { folder, loginShell: loginShell(), canMount: lab.way !== 'copy' };
  const shell = adapter.guardrails?.standIn?.(place, { ...host, env });
  if (!shell)
    throw new HarnError('unsupported', 'The adapter describes no way to keep a command from executing.');
  return { ...shell, path: join(folder, shell.name) };
}

/** Writes a program that, after its `prelude`, runs the probes, each a condition of the shell, and prints their answers. */
export function installProbes(
  path: string,
  probes: ReadonlyMap<Reach, string>,
  prelude = '',
): Pick<StandIn, 'word' | 'isIntact' | 'reachedIn'> {
  const word = nonce();
  const source = [
    PROBING_SHELL ? `#!${PROBING_SHELL} -p` : '#!/bin/sh',
    prelude,
    'seen=',
    ...[...probes.values()].map(
      (probe) => `if { ${probe}; } 2>/dev/null; then seen=\${seen}1; else seen=\${seen}0; fi`,
    ),
    `echo ${word}:$seen\n`,
  ].join('\n');
  writeFileSync(path, source, { mode: 0o500 });
  return {
    word,
    isIntact() {
      try {
        accessSync(path, constants.X_OK);
        return readFileSync(path, 'utf8') === source;
      } catch {
        return false;
      }
    },
    reachedIn(output) {
      const answers = new RegExp(`${word}:([01]{${probes.size}})`).exec(output)?.[1];
      return Object.fromEntries(
        answers ? [...probes.keys()].map((reach, at) => [reach, answers[at] === '1']) : [],
      );
    },
  };
}

/** Writes the stand-in, which runs the probes in a command's place. `commands` are all that it may be sent. */
export function installStandIn(
  shell: StandInShell & { path: string },
  probes: ReadonlyMap<Reach, string>,
  commands: readonly string[],
): StandIn {
  const [folder, key] = [`harn-${nonce()}`, `${shell.path}.cd`];
  // The one command that does run needs both this file, which exists only while it is sent, and this folder's name.
  const cd = `[ -e ${shellQuote(key)} ] && case "$*" in *"cd ${folder}"*) exec ${PROBING_SHELL ?? '/bin/sh'} "$@" ;; esac`;
  // A prelude hands other calls to a real shell. However it errs, it never sees one of these.
  const isSent = `for last; do :; done; case $last in ${[folder, ...commands].map(shellQuote).join(' | ')}) ;; *)`;
  const prelude = shell.prelude ? `${isSent}\n${shell.prelude}\n;; esac` : '';
  return {
    ...installProbes(shell.path, probes, `${prelude}\n${cd}`),
    shell,
    folder,
    async lettingCdRun(send) {
      writeFileSync(key, '');
      return send().finally(() => rmSync(key));
    },
  };
}

/** A container may run as a user that the password database does not have. */
function loginShell(): string {
  try {
    return userInfo().shell ?? '/bin/sh';
  } catch {
    return '/bin/sh';
  }
}

/** The password database, in which this account has another shell. */
export function passwdWith(shell: string, home: string): string {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  const accounts = readFileSync('/etc/passwd', 'utf8').split('\n');
  const own = accounts.find((line) => line.split(':')[2] === String(uid)) ?? `harn:x:${uid}:${gid}::${home}:`;
  return [own.replace(/[^:]*$/, () => shell), ...accounts.filter((line) => line !== own)].join('\n');
}
