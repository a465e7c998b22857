// Runs the optional adapters' tests on their real, slow CLIs. Arguments name test files or are passed on to mocha.
import { availableParallelism } from 'node:os';
import { installDependencies, installVendors, OPTIONAL_SETS, step } from './lib/project.js';

installDependencies();
for (const set of OPTIONAL_SETS) installVendors(set);
const args = process.argv.slice(2);
// No more than the cores: a rehearsal runs several CLIs itself, and a starved one would miss the deadline of --version.
const whole = ['test/acp/*.real.js', '--parallel', `--jobs=${Math.min(availableParallelism(), 8)}`];
const files = args.some((arg) => arg.startsWith('test/')) ? [] : whole;
step(process.execPath, ['node_modules/mocha/bin/mocha.js', '--slow', '60000', ...files, ...args]);
