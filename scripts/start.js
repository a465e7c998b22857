// From a fresh clone to the matrix: installs, builds, and rehearses the pinned CLIs in an environment built from
// nothing, so that no login or setting of yours is in reach. Arguments are passed on to `harn adapter rehearse`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanEnvironment, linkTools } from './lib/clean-environment.js';
import { bundle, installDependencies, installVendors, root, vendorBin } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

installDependencies();
installVendors();
installSandboxTools();
bundle();

const folder = mkdtempSync(join(tmpdir(), 'harn-s-'));
try {
  const env = cleanEnvironment(folder, [vendorBin(), linkTools(join(folder, 'tools'))]);
  const harn = spawn(
    process.execPath,
    [join(root, 'bin', 'run.js'), 'adapter', 'rehearse', ...process.argv.slice(2)],
    {
      cwd: env.HOME,
      env: { ...env, TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR },
      stdio: 'inherit',
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => harn.kill(signal));
  const [code] = await once(harn, 'exit');
  process.exitCode = code ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
