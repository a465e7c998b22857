// Claude Code's sandbox needs bubblewrap and socat on Linux. Where they are not installed, the system's own builds
// are unpacked in the clone. apt checks their signatures, and needs no root while it keeps its state elsewhere.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { root } from './project.js';

const PACKAGES = { bwrap: 'bubblewrap', socat: 'socat' };
const UNPACKED = join(root, '.cache', 'sandbox-tools');

/** The path of a program on the PATH, in the system's folders or, failing those, unpacked in the clone. */
export const findTool = (name) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/bin', '/bin', join(UNPACKED, 'launchers')]
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

const missingTools = () =>
  process.platform === 'linux' ? Object.keys(PACKAGES).filter((name) => !findTool(name)) : [];

/** Why no sandbox can start on this host, whichever program builds it, or undefined if one can. */
export function namespaceProblem() {
  if (process.platform !== 'linux') return undefined;
  const bwrap = findTool('bwrap');
  const [command, ...args] = bwrap
    ? [bwrap, '--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']
    : ['unshare', '--map-root-user', '--net', 'true'];
  const { status, stderr, error } = spawnSync(command, args, { encoding: 'utf8', timeout: 30_000 });
  return status === 0 ? undefined : `no sandbox starts on this host: ${error?.message ?? stderr.trim()}`;
}

/** Which of the two programs this host lacks, or undefined if it has both. */
export function toolProblem() {
  const missing = missingTools().map((name) => PACKAGES[name]);
  return missing.length > 0 ? `this host lacks ${missing.join(' and ')}` : undefined;
}

/** Fetches the programs if one is missing. A failure is a warning, since most of the work needs neither. */
export function installSandboxTools() {
  if (missingTools().length === 0) return;
  console.error('Fetching bubblewrap and socat into .cache/sandbox-tools');
  mkdirSync(dirname(UNPACKED), { recursive: true });
  const work = mkdtempSync(`${UNPACKED}-`);
  try {
    const tree = join(work, 'tree');
    for (const archive of download(work)) run('dpkg-deb', ['--extract', archive, tree]);
    writeLaunchers(tree);
    rmSync(UNPACKED, { recursive: true, force: true });
    renameSync(tree, UNPACKED);
  } catch (error) {
    console.error(`Could not fetch them with apt: ${error.stderr?.trim() || error.message}`);
    console.error("What needs them is skipped. To run it, install both with your system's package manager.");
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

const run = (command, args) =>
  execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', timeout: 120_000 });

/** Downloads the packages, and the libraries that the system lacks for them, and returns the archives' paths. */
function download(work) {
  const [archives, settings] = [join(work, 'archives'), join(work, 'apt.conf')];
  for (const folder of [archives, join(work, 'lists')])
    mkdirSync(join(folder, 'partial'), { recursive: true });
  // The system's hooks are cleared because they write outside these folders.
  writeFileSync(
    settings,
    `Dir::State "${work}"; Dir::Cache "${work}"; Dir::Log "${work}";
    Dir::State::status "/var/lib/dpkg/status";
    Debug::NoLocking "true";
    #clear APT::Update::Pre-Invoke;
    #clear APT::Update::Post-Invoke;
    #clear APT::Update::Post-Invoke-Success;\n`.replace(/^ +/gm, ''),
  );
  const apt = (...args) => run('apt-get', ['--config-file', settings, '-qq', ...args]);
  apt('update');
  apt('install', '--download-only', '--reinstall', '--no-install-recommends', ...Object.values(PACKAGES));
  return readdirSync(archives)
    .filter((file) => file.endsWith('.deb'))
    .map((file) => join(archives, file));
}

/** A launcher runs its program with the unpacked libraries, wherever the clone is moved. */
function writeLaunchers(tree) {
  const libraries = readdirSync(tree, { recursive: true }).filter((file) => /\.so\.\d+$/.test(file));
  const searched = [...new Set(libraries.map((file) => `$tree/${dirname(file)}`))].join(':');
  mkdirSync(join(tree, 'launchers'));
  for (const name of Object.keys(PACKAGES)) {
    const script = `#!/bin/sh
self=$(/bin/readlink -f "$0")
tree=\${self%/launchers/*}
LD_LIBRARY_PATH="${searched}" exec "$tree/usr/bin/${name}" "$@"
`;
    writeFileSync(join(tree, 'launchers', name), script, { mode: 0o755 });
  }
}
