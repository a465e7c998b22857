import { closeSync, openSync } from 'node:fs';
import { type Environment, launch } from '../../base/process/launch.js';
import { run } from '../../base/process/run.js';
import { oneLine } from '../../base/text/plain.js';
import { findProgram } from '../../turn/binary/find-program.js';
import type { Enclosure } from '../../turn/options/types.js';

/** A mount namespace. No process lives in it: harn holds it open, so it ends with harn and what harn started there. */
export interface Namespace extends Pick<Enclosure, 'enter' | 'root'> {
  close(): void;
}

/** A way to get a mount namespace with the right to mount in it. A program that enters keeps its user id. */
interface Maker {
  words: string[];
  hasOwnUsers: boolean;
}

const MAKERS: Maker[] = [
  // For root. In a user namespace, it would lose its rights to the files of other owners.
  { words: ['unshare', '--mount'], hasOwnUsers: false },
  { words: ['unshare', '--mount', '--map-current-user', '--keep-caps'], hasOwnUsers: true },
  // Some hosts let only bubblewrap make a user namespace.
  { words: ['bwrap', '--dev-bind', '/', '/', '--unshare-user', '--cap-add', 'ALL'], hasOwnUsers: true },
];

/** A mount can hang on a network file system whose server is gone. */
const TIMEOUT_MS = 30_000;

export interface NamespaceOptions {
  env: Environment;
  signal?: AbortSignal;
  /** Lines of `sh` that make the mounts. */
  script(hasOwnUsers: boolean): string;
}

/** Makes a namespace with the host's own programs. Gives the reason instead, if none of them can. */
export async function openNamespace(options: NamespaceOptions): Promise<Namespace | string> {
  if (process.platform !== 'linux') return 'this system has no mount namespaces';
  const env = { PATH: `${options.env.PATH}:/usr/bin:/bin`, LC_ALL: 'C' };
  const nsenter = findProgram('nsenter', env);
  const reasons: string[] = [];
  for (const maker of MAKERS.filter(({ hasOwnUsers }) => hasOwnUsers || process.getuid?.() === 0)) {
    const [name = '', ...args] = maker.words;
    const program = findProgram(name, env);
    if (!program || !nsenter) continue;
    const made = await hold([program, ...args], nsenter, maker, { ...options, env });
    options.signal?.throwIfAborted();
    if (typeof made !== 'string') return made;
    reasons.push(made);
  }
  return oneLine(reasons[0] ?? "util-linux's unshare and nsenter are not installed", 200).replace(/\.$/, '');
}

async function hold(
  [program = '', ...args]: string[],
  nsenter: string,
  { hasOwnUsers }: Maker,
  { env, signal, script }: NamespaceOptions,
): Promise<Namespace | string> {
  const lines = script(hasOwnUsers);
  let said = '';
  let descriptors: number[] = [];
  const child = launch(program, [...args, '/bin/sh', '-es'], {
    cwd: '/',
    env,
    onStdout(pid) {
      try {
        descriptors = ['root', 'ns/mnt', 'ns/user'].map((name) =>
          openSync(`/proc/${Number(pid)}/${name}`, 'r'),
        );
      } catch (error) {
        said += error;
      }
      child.closeInput();
    },
    onStderr(chunk) {
      said += chunk;
    },
  });
  // An argument holds only 128 KiB. The shell then waits for more, until its namespace is held.
  child.write(`${lines}\necho $$\n`);
  const timer = setTimeout(child.stop, TIMEOUT_MS);
  await child.exited;
  clearTimeout(timer);
  const [root, mounts, users] = descriptors.map((descriptor) => `/proc/${process.pid}/fd/${descriptor}`);
  if (!root) return said || `${program} failed`;
  const asSelf = hasOwnUsers ? [`--user=${users}`, '--preserve-credentials'] : [];
  const enter = (cwd: string): string[] => [
    nsenter,
    `--mount=${mounts}`,
    ...asSelf,
    `--wd=${root}${cwd}`,
    '--',
  ];
  const close = (): void => descriptors.splice(0).forEach(closeSync);
  const entered = await run(nsenter, [...enter('/').slice(1), '/bin/sh', '-c', ':'], { env, signal });
  if (entered.exitCode === 0) return { root, enter, close };
  close();
  return entered.stderr;
}
