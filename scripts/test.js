// Sets up whatever is missing, then runs mocha. Arguments name test files or are passed on to it, but for two:
// --quick skips every test that needs a vendor CLI, and --watch runs again after each change.
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { lastChange } from './lib/freshness.js';
import { installDependencies, installVendorSdks, installVendors, root } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

const WATCHED = ['src', 'test'];

const given = process.argv.slice(2);
const [quick, watch] = [given.includes('--quick'), given.includes('--watch')];
const args = given.filter((arg) => arg !== '--quick' && arg !== '--watch');

installDependencies();
installSandboxTools();
if (!quick) for (const set of ['vendors', 'vendors-old']) installVendors(set);
if (!quick) installVendorSdks();

// One more than the cores, since tests also wait.
const whole = ['test/**/*.test.js', '--parallel', `--jobs=${Math.min(availableParallelism() + 1, 8)}`];
const files = args.some((arg) => /(^|\/)test(\/|$)/.test(arg)) ? [] : whole;

const runMocha = () =>
  spawnSync(process.execPath, ['node_modules/mocha/bin/mocha.js', ...files, ...args], {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, HARN_TEST_QUICK: quick ? '1' : '' },
  }).status ?? 1;

// Each run is a new process, since mocha's own watch mode cannot reload ES modules.
while (watch) {
  const seen = lastChange(WATCHED);
  runMocha();
  console.log(`Waiting for a change in ${WATCHED.join(' or ')}. Ctrl-C ends it.`);
  while (lastChange(WATCHED) === seen) await sleep(200);
}
process.exitCode = runMocha();
