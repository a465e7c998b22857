// Sets up whatever is missing, then runs mocha. Arguments name test files or are passed on to it.
import { build, installDependencies, installVendors, step } from './lib/project.js';

installDependencies();
installVendors();
installVendors('vendors-old');
build();
const args = process.argv.slice(2);
const files = args.some((arg) => arg.startsWith('test/')) ? [] : ['test/**/*.test.js'];
step(process.execPath, ['node_modules/mocha/bin/mocha.js', ...files, ...args]);
