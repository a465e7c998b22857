import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { upwards } from '../../base/paths.js';

export interface Dependency {
  name: string;
  /** The range that was asked for. */
  from: string;
  version: string;
  folder: string;
}

/** Those of a package's dependencies that are installed, each where Node would find it. */
export function findDependencies(root: string, wanted: Record<string, string> = {}): Dependency[] {
  return Object.entries(wanted).flatMap(([name, from]) => {
    for (const above of upwards(root)) {
      const folder = join(above, 'node_modules', name);
      const version = versionIn(folder);
      if (version) return { name, from, version, folder };
    }
    return [];
  });
}

function versionIn(folder: string): string | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;
  } catch {
    return undefined;
  }
}
