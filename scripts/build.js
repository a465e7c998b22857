// dist/types holds the declarations, and dist/bundle the code.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, root, step } from './lib/project.js';

rmSync(join(root, 'dist'), { recursive: true, force: true });
step(process.execPath, ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly']);
bundle();
