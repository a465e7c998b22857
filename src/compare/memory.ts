import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type * as z from 'zod';
import { cacheFolder } from '../base/config/paths.js';
import { ioError } from '../base/errors/system-error.js';
import { digestOf } from '../base/store/digest.js';
import { replaceFile } from '../base/store/state.js';
import { adapterDigest } from '../catalog/records/subject.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import type { Lab } from '../lab/lab.js';
import type { HostFacts } from '../sdk/index.js';
import { inspectHost } from '../turn/host.js';

/** What earlier runs saw, in harn's cache. */
export interface Memory {
  read<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | undefined>;
  write(name: string, value: unknown): Promise<void>;
  /** What this machine lacks, by the dimension that needs it. */
  missing: HostFacts['missing'];
}

interface Conditions {
  harnVersion: string;
  timeoutMs?: number;
  dimensions?: readonly string[];
}

/** It counts only for the same adapter and conditions, in the same kind of lab on a machine as well equipped. */
export function openMemory(
  kind: 'history' | 'diff',
  adapter: RegisteredAdapter,
  { env, path, way }: Lab,
  { harnVersion, timeoutMs, dimensions }: Conditions,
): Memory {
  const { profile, npmPackage, redirect, oneShot } = adapter;
  const missing = inspectHost(adapter, path, { PATH: env.PATH, HOME: path })?.missing;
  // A fixture's replay shows neither of these, and a linked plugin is edited without a new version.
  const source = JSON.stringify([redirect, oneShot], (_, part) =>
    typeof part === 'function' ? `${part}` : part,
  );
  const machine = [process.platform, process.arch, process.version, process.getuid?.(), way, missing];
  const conditions = { harnVersion, timeoutMs, dimensions };
  const key = digestOf([profile, npmPackage, adapterDigest(adapter), source, conditions, machine]);
  const folder = join(cacheFolder(env), kind, profile.id, key.slice(-16));
  const pathOf = (name: string): string => join(folder, `${name}.json`);
  return {
    missing,
    // A file that cannot be read costs one run, which replaces it.
    read: (name, schema) =>
      readFile(pathOf(name), 'utf8')
        .then((text) => schema.parse(JSON.parse(text)))
        .catch(() => undefined),
    async write(name, value) {
      await mkdir(folder, { recursive: true }).catch((error: unknown) => {
        throw ioError(`create ${folder}`, error);
      });
      await replaceFile(pathOf(name), JSON.stringify(value));
    },
  };
}
