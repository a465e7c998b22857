// Root may read and write anything, which hides faults of permission. So this runs the tests that handle files, and the
// lab's, as a user who is not root. Root hands them to `nobody`, in a copy, since that user may not be able to enter the
// clone. Arguments replace the choice of tests.
import { execFileSync, spawnSync } from 'node:child_process';
import { constants, cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, installDependencies, installVendors, root } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

const NOBODY = 65534;
const FOLDERS = ['attest', 'base/git', 'base/process', 'base/store', 'setup'];
const FILES = ['gate/run', 'workflow/isolation', 'lab/ways', 'lab/sandboxes'];

const given = process.argv.slice(2);
const chosen = [
  ...FOLDERS.map((folder) => `test/${folder}/!(*.unit|*.slow|*.full).test.js`),
  ...FILES.map((file) => `test/${file}.test.js`),
];
const args = [
  'node_modules/mocha/bin/mocha.js',
  '--parallel',
  '--jobs=3',
  ...(given.length > 0 ? given : chosen),
];

function runAsNobody(folder) {
  const [clone, node] = [join(folder, 'clone'), join(folder, 'node')];
  const isNeeded = (path) => !/\/fixtures\/vendor(s-\w+|-sdks)\/node_modules$/.test(path);
  const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: isNeeded };
  for (const name of readdirSync(root).filter((entry) => entry !== '.git')) {
    cpSync(join(root, name), join(clone, name), { ...options, mode: constants.COPYFILE_FICLONE });
  }
  cpSync(process.execPath, node);
  execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, folder]);
  const { HARN_TEST_REQUIRE_SANDBOX } = process.env;
  const PATH = `${folder}:/usr/local/bin:/usr/bin:/bin`;
  const env = { PATH, HOME: folder, LANG: 'C.UTF-8', HARN_TEST_REQUIRE_SANDBOX };
  return spawnSync(node, args, { cwd: clone, env, uid: NOBODY, gid: NOBODY, stdio: 'inherit' });
}

installDependencies();
installSandboxTools();
installVendors();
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
