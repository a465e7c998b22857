// Needs nothing but Node, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a step in the foreground, and exits with its code if it fails. */
export function step(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs `npm ci` in a folder, unless its lockfile is already what is installed there. */
export function install(folder, ...flags) {
  const stamp = join(folder, 'node_modules', '.installed-lockfile');
  const lockfile = createHash('sha256')
    .update(readFileSync(join(folder, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return;
  // An outer `npm install -g` or `npm pack --dry-run` passes its mode down through the environment.
  const local = ['--no-global', '--location=project', '--no-dry-run', '--include=dev'];
  step('npm', ['ci', '--prefix', folder, ...local, '--no-audit', '--no-fund', ...flags], {
    cwd: folder,
    stdio: ['ignore', 2, 2],
  });
  writeFileSync(stamp, lockfile);
}

export const installDependencies = () => install(root, '--ignore-scripts');

/** The folder that holds the commands of a pinned set of vendor CLIs, such as `vendors`. */
export const vendorBin = (set = 'vendors') => join(root, 'fixtures', set, 'node_modules', '.bin');

/** The install scripts of `vendors-more` compile code and rename files in the home, and its CLIs run without them. */
export const installVendors = (set = 'vendors') =>
  install(join(root, 'fixtures', set), ...(set === 'vendors-more' ? ['--ignore-scripts'] : []));

/** The pinned sets of the optional adapters. The second brings the Node 22 that its CLIs need, as one of its commands. */
export const OPTIONAL_SETS = ['vendors-acp', 'vendors-more'];

/** The set that pins an npm package, and the version. */
export function pinOf(name) {
  for (const set of ['vendors', ...OPTIONAL_SETS]) {
    const { dependencies } = JSON.parse(readFileSync(join(root, 'fixtures', set, 'package.json'), 'utf8'));
    if (dependencies[name]) return { set, version: dependencies[name] };
  }
  throw new Error(`No package.json in fixtures pins ${name}.`);
}

/** The vendors' SDKs, without the CLIs that they bring: they are pointed at the pinned ones. */
export const installVendorSdks = () =>
  install(join(root, 'fixtures', 'vendor-sdks'), '--omit=optional', '--ignore-scripts');

export const build = () => step(process.execPath, ['scripts/build.js']);

/** Rebuilds dist/bundle and, last, oclif.manifest.json. It checks no types and leaves the declarations alone. */
export const bundle = () => step(process.execPath, ['scripts/bundle.js']);
