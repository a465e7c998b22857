import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shellQuote } from '../../base/text/shell-word.js';
import type { Adapter } from '../../sdk/index.js';

/** Writes a script with the CLI's name, which starts `program` (a shell word) with the vendor's updater off. */
export function writeLauncher(
  { profile, npmPackage }: Adapter,
  folder: string,
  program: string,
  prelude = '',
): string {
  const exports = Object.entries(npmPackage?.noUpdateEnv ?? {}).map(
    ([name, value]) => `export ${name}=${shellQuote(value)}\n`,
  );
  const path = join(folder, basename(profile.binary));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${exports.join('')}${prelude}exec ${program} "$@"\n`, { mode: 0o755 });
  return path;
}
