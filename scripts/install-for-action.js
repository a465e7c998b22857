// Makes the checkout of action.yml ready to run: harn itself, and the CLIs that fixtures/vendors pins.
import { bundleIfStale } from './lib/freshness.js';
import { installDependencies, installVendors } from './lib/project.js';

installDependencies();
installVendors();
bundleIfStale();
