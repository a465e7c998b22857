// npm runs this for a pack and for an install from git. A global install from git clones the project without
// its development dependencies, so they are fetched here when they are missing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, installDependencies, root } from './lib/project.js';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) installDependencies();
build();
