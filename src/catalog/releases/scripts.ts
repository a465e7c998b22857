import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isBrokenRelease, type NpmOptions, runNpm } from './npm.js';

const flag = z.boolean().optional();
const lockSchema = z.object({
  packages: z.record(z.string(), z.object({ hasInstallScript: flag, optional: flag })),
});

/** Runs the install scripts of what npm has unpacked in a folder, and says whether there were any. */
export async function runInstallScripts(
  folder: string,
  action: string,
  options: NpmOptions,
): Promise<boolean> {
  const { packages } = lockSchema.parse(JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')));
  const scripted = Object.entries(packages).filter(
    ([path, { hasInstallScript }]) =>
      hasInstallScript && path.startsWith('node_modules/') && existsSync(join(folder, path)),
  );
  const rebuild = (paths: string[]): Promise<string> =>
    runNpm(folder, ['rebuild', '--bin-links', ...paths.map((path) => `./${path}`)], action, options);

  // `npm install` drops an optional package whose script fails, while `npm rebuild` would fail as a whole.
  for (const [path] of scripted.filter(([, { optional }]) => optional)) {
    await rebuild([path]).catch((error: unknown) => {
      if (!isBrokenRelease(error)) throw error;
      rmSync(join(folder, path), { recursive: true, force: true });
    });
  }
  const required = scripted.filter(([, { optional }]) => !optional).map(([path]) => path);
  if (required.length > 0) await rebuild(required);
  return scripted.length > 0;
}
