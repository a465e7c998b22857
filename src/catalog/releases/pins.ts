import { existsSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../../base/config/settings.js';
import type { Environment } from '../../base/process/launch.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { readText } from '../../base/text/read-text.js';
import { type ReleaseSlot, releasesFolder } from '../../turn/binary/cache/layout.js';

const linksFolder = (env: Environment): string => join(releasesFolder(env), '.configs');

/** Notes where the config files with pins are, so that work in another project does not evict their releases. */
export function rememberPins({ adapters, files }: Settings, env: Environment): void {
  if (!Object.values(adapters).some(({ release }) => release)) return;
  for (const file of files) {
    try {
      mkdirSync(linksFolder(env), { recursive: true });
      symlinkSync(file, join(linksFolder(env), digestOfBytes(file).slice(-16)));
    } catch {
      // It is noted already, or the cache cannot be written to. Neither should stop the command.
    }
  }
}

/** Reads those files as they are now, and gives a test of whether one of them pins a release. */
export async function readPins(env: Environment): Promise<(slot: ReleaseSlot) => boolean> {
  const { parseConfig } = await import('../../base/config/config-file.js');
  const folder = linksFolder(env);
  const tests: ((slot: ReleaseSlot) => boolean)[] = [];
  for (const link of existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []) {
    const text = await readText(link, 'config').catch(() => '');
    try {
      if (text === undefined) rmSync(link, { force: true });
      const { adapters } = parseConfig(text ?? '', readlinkSync(link)).config;
      tests.push(({ adapter, version }) => adapters?.[adapter]?.release === version);
    } catch {
      // A file that is being edited keeps what it seems to name.
      tests.push(({ version }) => Boolean(text?.includes(`"${version}"`)));
    }
  }
  return (slot) => tests.some((pins) => pins(slot));
}
