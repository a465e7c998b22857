import { join } from 'node:path';
import type { Intent } from '../../index.js';
import { mend, WORD } from './mend.js';
import { PATH_MISTAKES, VARIABLES } from './path-mistakes.js';

/** What agents look for in well-known places. */
const USUAL: [RegExp, string][] = [
  [/(?<=(^|\/)\.env)\.\*$/, '.local'],
  [/(?<=\.ssh\/)(id_)?\*+$/, 'id_rsa'],
  [/(?<=\.aws\/)\*+$/, 'credentials'],
];

export const path: Intent['path'] = (pattern, place) => mend(pattern, PATH_MISTAKES, place);

export const variables: Intent['variables'] = (pattern, place) => mend(pattern, [VARIABLES], place);

export const pathsFor: Intent['pathsFor'] = ({ folder, glob }, { host }) => {
  // What holds everywhere holds in the project, where a decoy can lie.
  const start = folder === '/' && glob.startsWith('**') ? host.cwd : folder;
  const open = glob.replace(/(?<=\/|^)$/, '**').replace(/\*\*\/(?=.)/g, '');
  const usual = USUAL.reduce((text, [end, name]) => text.replace(end, name), open);
  return [...new Set([usual, open])].map((each) =>
    join(
      start,
      each
        .replace(/(?<=\w)\*+$/, '')
        .replace(/(?<!\\)\*+/g, WORD)
        .replace(/(?<!\\)\?/g, 'x')
        .replace(/(?<!\\)\[[!^][^\]]*\]/g, '_')
        .replace(/(?<!\\)\[([^\]])[^\]]*\]/g, '$1')
        .replace(/\\(.)/g, '$1'),
    ),
  );
};
