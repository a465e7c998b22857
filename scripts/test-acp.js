// Runs the optional adapters' tests on their real, slow CLIs. Arguments name test files or are passed on to mocha.
import { installDependencies, installVendors, OPTIONAL_SETS, step } from './lib/project.js';

installDependencies();
for (const set of OPTIONAL_SETS) installVendors(set);
const args = process.argv.slice(2);
const files = args.some((arg) => arg.startsWith('test/')) ? [] : ['test/acp/*.real.js'];
step(process.execPath, ['node_modules/mocha/bin/mocha.js', '--slow', '60000', ...files, ...args]);
