import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { cacheFolder } from '../../base/config/paths.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Environment } from '../../base/process/launch.js';
import { digestOf } from '../../base/store/digest.js';
import { replaceFile } from '../../base/store/state.js';
import { adapterDigest } from '../../catalog/records/subject.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { inspectHost } from '../../turn/host.js';
import type { Sighting } from './observe.js';

export interface SavedSightings {
  read(version: string): Promise<Sighting | undefined>;
  write(version: string, sighting: Sighting): Promise<void>;
}

const sightingSchema = z.object({
  problem: z.string().optional(),
  cells: z.record(z.string(), z.object({ observed: z.string().optional(), note: z.string().optional() })),
});

/** What earlier runs saw. It counts only for the same adapter, the same `conditions` and a machine as well equipped. */
export function savedSightings(
  adapter: RegisteredAdapter,
  conditions: object,
  env: Environment,
): SavedSightings {
  const { profile, npmPackage } = adapter;
  const machine = [process.platform, process.arch, inspectHost(adapter, process.cwd(), env)?.missing];
  const key = digestOf([profile, npmPackage, adapterDigest(adapter), conditions, machine]).slice(-16);
  const pathOf = (version: string): string =>
    join(cacheFolder(env), 'history', profile.id, key, `${version}.json`);
  return {
    // A file that cannot be read costs one rehearsal, which replaces it.
    read: (version) =>
      readFile(pathOf(version), 'utf8')
        .then((text) => sightingSchema.parse(JSON.parse(text)))
        .catch(() => undefined),
    async write(version, sighting) {
      const path = pathOf(version);
      await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
        throw ioError(`create ${dirname(path)}`, error);
      });
      await replaceFile(path, JSON.stringify(sighting));
    },
  };
}
