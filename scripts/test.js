// Sets up whatever is missing, then runs mocha. Arguments name test files or are passed on to it, but for two:
// --tier=NAME runs a tier other than the default, and --watch runs again after each change.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lastChange } from './lib/freshness.js';
import {
  installDependencies,
  installVendorSdks,
  installVendors,
  OPTIONAL_SETS,
  root,
} from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';
import { TIERS, tierOf } from './lib/tiers.js';

const WATCHED = ['src', 'test'];

const given = process.argv.slice(2);
const tier = given.findLast((arg) => arg.startsWith('--tier='))?.slice('--tier='.length) ?? 'default';
if (!Object.hasOwn(TIERS, tier)) {
  console.error(`There is no tier "${tier}". The tiers are ${Object.keys(TIERS).join(', ')}.`);
  process.exit(2);
}
const args = given.filter((arg) => !arg.startsWith('--tier=') && arg !== '--watch');
const named = args.filter((arg) => /(^|\/)test(\/|$)/.test(arg));

const filesOfTier = () =>
  readdirSync(join(root, 'test'), { recursive: true })
    .filter((file) => file.endsWith('.test.js') && TIERS[tier].includes(tierOf(file)))
    .map((file) => join('test', file))
    .sort();

const tiers = named.length > 0 ? named.map(tierOf) : TIERS[tier];
const isLong = tiers.includes('slow') || tiers.includes('full');
const startsProcesses = tiers.some((each) => each !== 'unit');

installDependencies();
if (startsProcesses) {
  installSandboxTools();
  for (const set of ['vendors', 'vendors-old', ...(isLong ? OPTIONAL_SETS : [])]) installVendors(set);
  installVendorSdks();
}

// Short tests also wait, so they get a job more than the cores. A long one runs several CLIs itself.
const jobs = Math.min(availableParallelism() + (isLong ? 0 : 1), 8);
const mochaArgs = () => [
  ...(isLong ? ['--timeout=900000', '--slow=120000'] : []),
  ...(named.length > 0 ? [] : filesOfTier()),
  ...(named.length === 0 && startsProcesses ? ['--parallel', `--jobs=${jobs}`] : []),
  ...args,
];

const runMocha = () =>
  spawnSync(process.execPath, ['node_modules/mocha/bin/mocha.js', ...mochaArgs()], {
    cwd: root,
    stdio: 'inherit',
  }).status ?? 1;

// Each run is a new process, since mocha's own watch mode cannot reload ES modules.
while (given.includes('--watch')) {
  const seen = lastChange(WATCHED);
  runMocha();
  console.log(`Waiting for a change in ${WATCHED.join(' or ')}. Ctrl-C ends it.`);
  while (lastChange(WATCHED) === seen) await sleep(200);
}
process.exitCode = runMocha();
