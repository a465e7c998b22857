// Bundles the command line and the library with their dependencies, which take long to load file by file. They are
// one graph of ES modules, so that they share one `HarnError`. An entry point keeps the path that it has in `src`.
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Plugin, settings } from '@oclif/core';
import { build } from 'esbuild';
import { writeBuiltInPlugins } from './lib/built-in-plugins.js';
import { licenceNotices } from './lib/licence-notices.js';
import { root } from './lib/project.js';

const OUT = 'dist/bundle';

process.chdir(root);
const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((file) =>
    file.endsWith('.ts') ? join(folder, file) : [],
  );

rmSync(OUT, { recursive: true, force: true });
const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  legalComments: 'none',
  metafile: true,
  logLevel: 'error',
};
// An adapter's functions cannot await, so each of these large libraries is behind a stand-in that loads it on use.
const LAZY = {
  'toml-patch': '@decimalturn/toml-patch',
  python: '@lezer/python',
  unbash: 'unbash',
  yaml: 'yaml',
};
const lazy = await build({
  ...shared,
  entryPoints: LAZY,
  outdir: `${OUT}/chunks`,
  outExtension: { '.js': '.cjs' },
});
const { metafile } = await build({
  ...shared,
  // oclif finds commands and hooks as files.
  entryPoints: [
    'src/cli/main.ts',
    ...sourcesIn('src/public'),
    ...sourcesIn('src/commands'),
    'src/adapters/index.ts',
  ],
  outbase: 'src',
  outdir: OUT,
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  // Less text to read at each start. Names stay, and lines stay short, so a stack trace can still be followed.
  minifyWhitespace: true,
  lineLimit: 120,
  format: 'esm',
  mainFields: ['module', 'main'],
  alias: Object.fromEntries(
    Object.entries(LAZY).map(([file, name]) => [name, `./scripts/lib/lazy/${file}.js`]),
  ),
  // oclif asks for it only to run plugins from source, which harn turns off.
  external: ['typescript'],
  // Bundled CommonJS packages expect these two.
  define: { __filename: 'import.meta.url' },
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
  },
});
await writeBuiltInPlugins(join(root, OUT, 'adapters'));
writeFileSync(
  `${OUT}/THIRD-PARTY-LICENSES.txt`,
  licenceNotices(Object.keys({ ...metafile.inputs, ...lazy.metafile.inputs })),
);

// With a manifest, oclif imports only the command that is run.
settings.enableAutoTranspile = false;
const harn = new Plugin({ root, type: 'core', ignoreManifest: true, errorOnManifestCreate: true });
await harn.load();
writeFileSync('oclif.manifest.json', JSON.stringify(harn.manifest));
