import { join } from 'node:path';
import type { Host } from '../../../sdk/index.js';
import { configFolder } from '../settings.js';

/** A longer name is cut here, and gets a hash. */
const MAX_NAME = 200;

/** Whether a conversation of the working folder is stored. Without one, `--continue` starts afresh in silence. */
export function hasHistory(host: Host): boolean {
  const projects = join(configFolder(host), 'projects');
  const name = host.realPath(host.cwd).replace(/[^a-zA-Z0-9]/g, '-');
  const folders =
    name.length > MAX_NAME
      ? host.listFolder(projects).filter((folder) => folder.startsWith(name.slice(0, MAX_NAME)))
      : [name];
  return folders.some((folder) =>
    host.listFolder(join(projects, folder)).some((file) => file.endsWith('.jsonl')),
  );
}
