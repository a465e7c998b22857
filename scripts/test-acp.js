// Runs the optional adapters' tests on their real, slow CLIs. Arguments name test files or are passed on to mocha.
import { availableParallelism } from 'node:os';
import { installDependencies, installVendors, OPTIONAL_SETS, step } from './lib/project.js';

installDependencies();
for (const set of OPTIONAL_SETS) installVendors(set);
const args = process.argv.slice(2);
// One more than the cores, since the CLIs also wait.
const whole = ['test/acp/*.real.js', '--parallel', `--jobs=${Math.min(availableParallelism() + 1, 8)}`];
const files = args.some((arg) => arg.startsWith('test/')) ? [] : whole;
step(process.execPath, ['node_modules/mocha/bin/mocha.js', '--slow', '60000', ...files, ...args]);
