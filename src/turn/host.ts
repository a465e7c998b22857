import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { homeFolder } from '../base/config/paths.js';
import { orUndefined } from '../base/errors/or-undefined.js';
import type { Environment } from '../base/process/launch.js';
import { keyPath } from '../base/store/key.js';
import { refuseDeepNesting } from '../base/text/jsonc.js';
import { decodeText, MAX_FILE_BYTES, markOf } from '../base/text/read-text.js';
import type { Adapter, Host, HostFacts } from '../sdk/index.js';
import { findProgram } from './binary/find-program.js';

/** This machine, as an adapter may see it. With `root`, it is the machine as an enclosure shows it. */
export function realHost(cwd: string, env: Environment, root = ''): Host {
  const real = (path: string): string => realPath(isAbsolute(path) ? path : `${cwd}/${path}`, root);
  const reach = (path: string): string => (root ? root + real(path) : path);
  const bytesOf = (path: string): Buffer | undefined =>
    orUndefined(() => {
      const file = reach(path);
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file) : undefined;
    });
  return {
    env,
    cwd,
    home: homeFolder(env),
    platform: process.platform,
    secretFiles: [keyPath(env)].filter(existsSync).map((path) => real(resolve(path))),
    readFile(path) {
      const bytes = bytesOf(path);
      const text = bytes && orUndefined(() => decodeText(bytes, path, 'config'));
      if (text && /\.(jsonc?|toml)$/.test(path)) refuseDeepNesting(text, path);
      return text;
    },
    markOf: (path) => markOf(bytesOf(path) ?? Buffer.of()),
    listFolder: (path) => orUndefined(() => readdirSync(reach(path))) ?? [],
    realPath: real,
    hasProgram: (name) => findProgram(name, env) !== undefined,
  };
}

/** A machine with every program and no settings, so that offline checks give the same answer everywhere. */
export const STANDARD_HOST: Host = Object.freeze<Host>({
  env: Object.freeze({}),
  cwd: '/workspace',
  home: '/home/user',
  platform: 'linux',
  readFile: () => undefined,
  listFolder: () => [],
  realPath: (path) => resolve('/workspace', path),
  hasProgram: () => true,
});

/** What an adapter makes of this machine, for reports. One that throws has said nothing. */
export function inspectHost(adapter: Adapter, cwd: string, env: Environment): HostFacts {
  return orUndefined(() => adapter.inspect?.(realHost(cwd, env))) ?? {};
}

/** A dangling link is followed too, since a write through it creates its target. */
function realPath(path: string, root: string, linksLeft = 40): string {
  // The system would follow an absolute link out of `root`.
  const real = root ? undefined : orUndefined(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const parent = realPath(dirname(path), root, linksLeft);
  const leaf = join(parent, basename(path));
  const isLink = (): unknown => lstatSync(root + leaf, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = orUndefined(() => (linksLeft > 0 && isLink() ? readlinkSync(root + leaf) : undefined));
  if (target === undefined) return leaf;
  return realPath(isAbsolute(target) ? target : `${parent}/${target}`, root, linksLeft - 1);
}
