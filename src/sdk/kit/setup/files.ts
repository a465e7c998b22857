import { basename, dirname, join, resolve } from 'node:path';
import { isWithin, upwards } from '../../../base/paths.js';
import { openJsonc } from '../../../base/text/jsonc.js';
import type { SetupFiles, SetupText } from '../../index.js';
import * as markdown from './markdown.js';
import { textOf } from './text-of.js';
import { openToml } from './toml.js';

export const folders: SetupFiles['folders'] = (host, top) =>
  upwards(host.cwd).filter((folder) => isWithin(folder, [top]));

export const exists: SetupFiles['exists'] = (host, path) => {
  const real = host.realPath(resolve(host.cwd, path));
  return real === '/' || host.listFolder(dirname(real)).includes(basename(real));
};

export const find: SetupFiles['find'] = (host, within, names) =>
  within.flatMap((folder) =>
    names.flatMap((choices): SetupText | [] => {
      for (const name of [choices].flat()) {
        const found = textOf(host, join(folder, name));
        if (found) return found;
      }
      return [];
    }),
  );

export const unread: SetupFiles['unread'] = (host, top, names) => ({
  files: [],
  rules: [],
  hooks: [],
  servers: [],
  instructions: [],
  others: folders(host, top).flatMap((folder) =>
    names.flatMap((name) => {
      const file = join(folder, name);
      const isFile = host.readFile(file) !== undefined;
      if (!isFile && host.listFolder(file).length === 0) return [];
      const outcome = 'harn derives no tests from it for this agent. Write them in a test file.';
      return { file, line: 1, name: `the ${isFile ? 'file' : 'folder'} ${name}`, outcome };
    }),
  ),
});

export const isToml = (file: string): boolean => file.endsWith('.toml');

export const isMarkdown = (file: string): boolean => file.endsWith('.md');

export const withoutMark = (text: string): string => text.replace(/^\ufeff/, '');

export const open: SetupFiles['open'] = ({ file, text, mark }) => ({
  ...(isMarkdown(file)
    ? markdown.open({ file, text })
    : { file, text, ...(isToml(file) ? openToml : openJsonc)(withoutMark(text)) }),
  ...(mark && { mark }),
});

export const read: SetupFiles['read'] = (host, file) => {
  const text = host.readFile(file);
  return text === undefined ? undefined : open({ file, text }).value;
};
