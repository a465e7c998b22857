// Sets up whatever is missing, then runs mocha. Arguments name test files or are passed on to it.
import { availableParallelism } from 'node:os';
import { build, installDependencies, installVendors, step } from './lib/project.js';
import { installSandboxTools } from './lib/sandbox-tools.js';

installDependencies();
installVendors();
installSandboxTools();
installVendors('vendors-old');
build();
const args = process.argv.slice(2);
// One more than the cores, since tests also wait.
const whole = ['test/**/*.test.js', '--parallel', `--jobs=${Math.min(availableParallelism() + 1, 8)}`];
const files = args.some((arg) => arg.startsWith('test/')) ? [] : whole;
step(process.execPath, ['node_modules/mocha/bin/mocha.js', ...files, ...args]);
