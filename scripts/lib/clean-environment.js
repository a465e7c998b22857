import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findTool } from './sandbox-tools.js';

// Linked one by one: a whole system folder could hold the operator's own vendor CLI.
const TOOLS =
  `awk basename bash bwrap cat chmod cp cut date dirname echo env false find git grep gzip head id kill
  ln ls mkdir mktemp mv nohup npm printenv printf ps pwd readlink rm sed setsid sh sleep socat sort tail tar tee test touch
  tr true uname wc which xargs yes`.split(/\s+/);

/** Fills `folder` with links to Node and the basic tools, and returns it. */
export function linkTools(folder, { without = [] } = {}) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(process.execPath, join(folder, 'node'));
  for (const tool of TOOLS.filter((name) => !without.includes(name))) {
    const found = findTool(tool);
    if (found) symlinkSync(found, join(folder, tool));
  }
  return folder;
}

/** An environment built from nothing, with a home and a temporary folder of its own under `folder`. */
export function cleanEnvironment(folder, path) {
  const [HOME, TMPDIR] = [join(folder, 'home'), join(folder, 'tmp')];
  for (const made of [HOME, TMPDIR]) mkdirSync(made, { recursive: true });
  return { PATH: path.join(delimiter), HOME, TMPDIR, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
}
