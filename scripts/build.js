// dist/lib is the source compiled file by file, for its types and for the tests. dist/cli and dist/exports are the
// command line and the library, each bundled with its dependencies.
import { rmSync, writeFileSync } from 'node:fs';
import { Config, settings } from '@oclif/core';
import { bundleCli, bundleLibrary } from './lib/bundle.js';
import { root, step } from './lib/project.js';

process.chdir(root);
for (const made of ['dist', 'oclif.manifest.json']) rmSync(made, { recursive: true, force: true });
step(process.execPath, ['node_modules/typescript/bin/tsc']);
// The library never loads these.
rmSync('dist/lib/commands', { recursive: true });
await Promise.all([bundleCli(), bundleLibrary()]);

// With a manifest, oclif imports only the command that is run.
settings.enableAutoTranspile = false;
const { plugins } = await Config.load({ root, userPlugins: false, errorOnManifestCreate: true });
writeFileSync('oclif.manifest.json', JSON.stringify(plugins.get('harn').manifest));
