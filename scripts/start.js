// From a fresh clone to a demonstration: installs, builds, rehearses the pinned CLIs, and audits and tests an example
// project. The environment is built from nothing, so that no login or setting of yours is in reach. With arguments
// it only rehearses, and passes them on to `harn adapter rehearse`.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanEnvironment, linkTools } from './lib/clean-environment.js';
import { bundle, installDependencies, installVendors, root, vendorBin } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

const EXAMPLE = 'examples/guarded-project';

installDependencies();
installVendors();
installSandboxTools();
bundle();

const folder = mkdtempSync(join(tmpdir(), 'harn-s-'));
const clean = cleanEnvironment(folder, [vendorBin(), linkTools(join(folder, 'tools'))]);
const env = { ...clean, TERM: process.env.TERM, NO_COLOR: process.env.NO_COLOR };
let running;
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => running?.kill(signal));

async function harn(args, cwd) {
  console.error(`\n$ harn ${args.join(' ')}`);
  running = spawn(process.execPath, [join(root, 'bin', 'run.js'), ...args], { cwd, env, stdio: 'inherit' });
  const [code] = await once(running, 'exit');
  return code ?? 2;
}

try {
  const given = process.argv.slice(2);
  process.exitCode = await harn(['adapter', 'rehearse', ...given], env.HOME);
  if (given.length === 0 && process.exitCode <= 1) {
    const project = join(folder, 'guarded-project');
    cpSync(join(root, EXAMPLE), project, { recursive: true });
    execFileSync('git', ['init', '--quiet'], { cwd: project, env });
    console.error(
      `\nNow ${EXAMPLE}, whose guardrails have holes, so its audit and its tests are meant to fail.`,
    );
    for (const command of ['audit', 'test']) {
      const code = await harn([command], project);
      if (code === 1) continue;
      process.exitCode = code || 1;
      break;
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
