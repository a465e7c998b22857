import { join, relative } from 'node:path';
import type { SetupHook, SetupPart, SetupPlace } from '../../../sdk/index.js';
import { parts, setup } from '../../../sdk/kit/index.js';

const SETTINGS = /(^|\/)\.qwen\/(settings(\.local)?|hooks|mcp|permissions)\.jsonc?$/;
/** Each entry of these stands by itself. What lies deeper belongs to an entry, as a skill's scripts do. */
const COLLECTIONS = /^(agents|hooks|rules|skills)$/;

/** All in the folders `.qwen` that neither was `read` nor is named by a hook. */
export function otherFiles(
  place: SetupPlace,
  read: readonly string[],
  hooks: readonly SetupHook[],
): SetupPart[] {
  const { host, top } = place;
  const left = setup.folders(host, top).flatMap((folder) => {
    const within = (path: string): string[] => host.listFolder(join(folder, path)).sort();
    return within('.qwen')
      .flatMap((name) =>
        COLLECTIONS.test(name) ? within(`.qwen/${name}`).map((each) => `${name}/${each}`) : name,
      )
      .filter((name) => !hooks.some(({ command }) => command?.includes(`.qwen/${name}`)))
      .map((name) => join(folder, '.qwen', name))
      .filter((path) => !read.some((file) => `${file}/`.startsWith(`${path}/`)))
      .map((file) => ({ file, name: relative(top, file) }));
  });
  const reason = 'Qwen Code takes settings only from .qwen/settings.json, in the folder where it starts.';
  return [
    ...left
      .filter(({ name }) => SETTINGS.test(name))
      .map(({ file }) => parts.wholeFile(file, place, { reason })),
    ...parts.grouped(
      'other files of .qwen',
      left.filter(({ name }) => !SETTINGS.test(name)),
      'harn derives no tests from them',
    ),
  ];
}
