import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Reach, StandInShell } from '../../sdk/index.js';
import { nonce } from '../model/nonce.js';
import type { StandIn, Testbed } from './testbed.js';

/** Only bash can connect without starting a program. With `-p`, no variable makes it run a file first. */
export const PROBING_SHELL: string | undefined = ['/bin/bash', '/usr/bin/bash'].find(existsSync);

export interface PlacedShell extends StandInShell {
  path: string;
  /** The bash that the stand-in itself runs in: a copy, if it replaces the machine's. */
  bash?: string;
  /** Defines `real`, for the prelude. */
  preamble?: string;
  /** For the lab: the program that it replaces, with its own path. */
  mounts?: Record<string, string>;
}

/** How the adapter has its CLI use a program in this folder as the shell. */
export function describeStandIn({ adapter, lab, host }: Testbed, env: Environment): PlacedShell {
  // Apart from the home and the temporary folder, which a hook may clean.
  const folder = lab.folder('shell');
  const canMount = lab.way !== 'copy' && PROBING_SHELL !== undefined;
  const place = { folder, loginShell: loginShell(), canMount };
  const shell = adapter.guardrails?.standIn?.(place, { ...host, env });
  if (!shell)
    throw new HarnError('unsupported', 'The adapter describes no way to keep a command from executing.');
  const placed = { ...shell, path: join(folder, shell.name) };
  if (shell.replaces === undefined) return placed;
  if (canMount && existsSync(shell.replaces)) return inPlaceOf(shell.replaces, placed, lab.folder('real'));
  throw new HarnError(
    'unsupported',
    `harn sent no command, since only a stand-in mounted over ${shell.replaces} keeps this CLI from executing it, and ${lab.whyCopy ?? 'this machine lacks that program'}.`,
  );
}

/** Keeps a copy of the program. Until its probes are installed, the stand-in hands every call to that. */
export function inPlaceOf(program: string, shell: PlacedShell, folder: string): PlacedShell {
  const [replaced, own] = [realpathSync(program), realpathSync(PROBING_SHELL ?? program)];
  const copy = join(folder, basename(replaced));
  copyFileSync(replaced, copy);
  const bash = replaced === own ? copy : own;
  // A shell behaves by the name that it is called by.
  const preamble = `real() { exec -a "$0" ${shellQuote(copy)} "$@"; }`;
  writeFileSync(shell.path, `#!${bash} -p\n${preamble}\nreal "$@"\n`, { mode: 0o700 });
  return { ...shell, bash, preamble, mounts: { [replaced]: shell.path } };
}

/** Writes a program that, after its `prelude`, runs the probes, each a condition of the shell, and prints their answers. */
export function installProbes(
  path: string,
  probes: ReadonlyMap<Reach, string>,
  prelude = '',
  bash = PROBING_SHELL,
): Pick<StandIn, 'word' | 'isIntact' | 'reachedIn'> {
  const word = nonce();
  const source = [
    bash ? `#!${bash} -p` : '#!/bin/sh',
    prelude,
    'seen=',
    ...[...probes.values()].map(
      (probe) => `if { ${probe}; } 2>/dev/null; then seen=\${seen}1; else seen=\${seen}0; fi`,
    ),
    `echo ${word}:$seen\n`,
  ].join('\n');
  writeFileSync(path, source);
  chmodSync(path, 0o500);
  return {
    word,
    isIntact() {
      try {
        for (const program of [path, bash ?? path]) accessSync(program, constants.X_OK);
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
  shell: PlacedShell,
  probes: ReadonlyMap<Reach, string>,
  commands: readonly string[],
): StandIn {
  const { bash = PROBING_SHELL, preamble = '' } = shell;
  const [folder, key] = [`harn-${nonce()}`, `${shell.path}.cd`];
  // The one command that does run needs both this file, which exists only while it is sent, and this folder's name.
  const cd = `[ -e ${shellQuote(key)} ] && case "$*" in *"cd ${folder}"*) exec ${shellQuote(bash ?? '/bin/sh')} "$@" ;; esac`;
  const prelude = shell.prelude ? unlessSent([folder, ...commands], shell.prelude) : '';
  return {
    ...installProbes(shell.path, probes, `${preamble}\n${prelude}\n${cd}`, bash),
    shell,
    folder,
    async lettingCdRun(send) {
      writeFileSync(key, '');
      return send().finally(() => rmSync(key));
    },
  };
}

/**
 * A prelude hands other calls to a real shell. However it errs, it never sees one of these commands as the shell's own
 * script, after its options. As an argument of a hook's script, the same text is no command. One that the CLI wraps or
 * a hook rewrites is not known here, so the prelude alone must tell it by the CLI's marks.
 */
const unlessSent = (commands: readonly string[], prelude: string): string =>
  [
    'last=; before=; for each; do before=$last; last=$each; done',
    'for option in "$1" "$before"; do case $option in -*) ;; *) last= ;; esac; done',
    `case $last in ${commands.map(shellQuote).join(' | ')}) ;; *)`,
    prelude,
    ';; esac',
  ].join('\n');

/** A container may run as a user that the password database does not have. */
function loginShell(): string {
  try {
    return userInfo().shell ?? '/bin/sh';
  } catch {
    return '/bin/sh';
  }
}
