// Root may read and write anything, which hides faults of permission. So this runs the tests that handle files as a
// user who is not root. Root hands them to `nobody`, in a copy, since that user may not be able to enter the clone.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, installDependencies, root } from './lib/project.js';

const NOBODY = 65534;
const FOLDERS = ['attest', 'git', 'process', 'setup', 'store'];
const FILES = ['test/gate/run.test.js', 'test/workflow/isolation.test.js'];

const given = process.argv.slice(2);
const tests = given.length > 0 ? given : [...FOLDERS.map((folder) => `test/${folder}/*.test.js`), ...FILES];
const args = ['scripts/test.js', '--quick', '--parallel', ...tests];

function runAsNobody(folder) {
  const [clone, node] = [join(folder, 'clone'), join(folder, 'node')];
  const isVendors = (path) => /\/fixtures\/[^/]+\/node_modules$/.test(path);
  for (const name of readdirSync(root).filter((entry) => entry !== '.git')) {
    const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
    cpSync(join(root, name), join(clone, name), { ...options, filter: (path) => !isVendors(path) });
  }
  cpSync(process.execPath, node);
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
  const env = { PATH: `${folder}:/usr/local/bin:/usr/bin:/bin`, HOME: folder, LANG: 'C.UTF-8' };
  return spawnSync(node, args, { cwd: clone, env, uid: NOBODY, gid: NOBODY, stdio: 'inherit' });
}

installDependencies();
build();
const folder = mkdtempSync(join(tmpdir(), 'harn-u-'));
try {
  const { status, error } =
    process.getuid() === 0
      ? runAsNobody(folder)
      : spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' });
  if (error) throw error;
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
