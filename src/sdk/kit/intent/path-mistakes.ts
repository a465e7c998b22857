// Ways to write a rule for paths that miss the path that was meant.

import { resolve } from 'node:path';
import { isWithin } from '../../../base/paths.js';
import type { Mistake, SetupPlace } from '../../index.js';
import { matchesWildcards } from '../rules/patterns.js';
import { exists } from '../setup/files.js';
import { expandBraces } from './mend.js';

/** Whether the project's `.gitignore` names this file or folder, which a fresh checkout then lacks. */
export const isIgnored = (name: string, { host, top }: SetupPlace): boolean =>
  (host.readFile(`${top}/.gitignore`) ?? '')
    .split('\n')
    .some((line) => matchesWildcards(line.trim().replace(/^(\*\*)?\/|\/\**$/g, ''), name));

/** Folders at the root of a machine, whose names a project seldom has at its top. */
const OF_MACHINE =
  /^\/(Users|home|root|etc|tmp|var|usr|opt|srv|mnt|proc|sys|boot|sbin|Library|System|Volumes|Applications|private\/(etc|tmp|var)|bin\/\w*sh|dev\/(sd|nvme|disk)[^/]*|run\/(secrets|user)|[a-z]\/Users)(\/|$)/;

/** Whether a path after one slash was meant from the machine's root, and not from the project's. */
export function meansRoot(pattern: string, place: SetupPlace): boolean {
  const { host, top } = place;
  if (!/^\/[^/]/.test(pattern)) return false;
  if (top !== '/' && pattern.startsWith(`${top}/`))
    return !host.listFolder(host.cwd).includes(top.split('/')[1] ?? '');
  if (!OF_MACHINE.test(pattern)) return false;
  const [, first = '', second = ''] = pattern.split('/');
  if (/^\/(etc\/(passwd|shadow|hosts|sudoers|ssh)|(home|Users)\/[^/]+\/\.)/.test(pattern))
    return !exists(host, `${first}/${second}`);
  return !exists(host, first) && !isIgnored(first, place);
}

function fromDots(text: string, { host }: SetupPlace): string {
  if (!/(^|\/)\.\.\//.test(text) || /^(~|\/\/)/.test(text)) return text;
  const path = resolve(host.cwd, text.replace(/^\//, ''));
  return isWithin(path, [host.cwd]) ? `.${path.slice(host.cwd.length)}` : `/${path}`;
}

export const VARIABLES: Mistake = [
  'A variable in a path is not filled in.',
  (text) =>
    text
      .replace(/^\/*(\$HOME|\$\{HOME\}|%USERPROFILE%)(?=[/\\]|$)/, '~')
      .replace(/^\/*\$\{?([A-Z]+_PROJECT_DIR|PWD|workspaceFolder|workspaceRoot)\}?(?=\/)/, '.'),
];

export const PATH_MISTAKES: Mistake[] = [
  [
    'A rule takes the path itself, without the name of a parameter.',
    (text) => text.replace(/^(file_path|filePath|notebook_path|path|file|pattern|glob) ?[:=] ?/, ''),
  ],
  [
    'Quotes and spaces around a path count as part of its name.',
    (text) => text.trim().replace(/^(["'])(.*)\1$/s, '$2'),
  ],
  ['Only a Bash rule takes a closing :*.', (text) => text.replace(/\/:\*$/, '/**').replace(/:\*$/, '*')],
  VARIABLES,
  [
    'A path is a pattern as in .gitignore, and no regular expression.',
    (text) =>
      /^\^|\w\$$|\.\*\\\./.test(text)
        ? text
            .replace(/^\^|\$$/g, '')
            .replace(/(?<!\\)\.[*+]/g, '*')
            .replaceAll('\\.', '.')
        : text,
  ],
  ['Folders are parted by /, on every system.', (text) => text.replace(/(?<=.)\\(?=[\w.]|\*\*)/g, '/')],
  ['Braces are part of a name, and make no list.', expandBraces],
  ['A rule holds one path, and no list of them.', (text) => text.split(/ ?\| ?|, (?=\S*[.*/])|,(?=[.*~])/)],
  ['Only ~/ at the very start stands for the home.', (text) => text.replace(/^(\.?\/+~\/|~(?=\.))/, '~/')],
  ['A path with .. in it matches nothing.', fromDots],
  [
    'One slash starts at the project. A path from the root of the machine needs two.',
    (text, place) => (meansRoot(text, place) ? `/${text}` : text),
  ],
];
