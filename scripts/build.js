// dist/lib is the library, compiled file by file. dist/cli is the command line, bundled with its
// dependencies, because loading them file by file would double its start-up time.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Config, settings } from '@oclif/core';
import { build } from 'esbuild';
import { licenceNotices } from './lib/licence-notices.js';
import { root, step } from './lib/project.js';

process.chdir(root);
for (const made of ['dist', 'oclif.manifest.json']) rmSync(made, { recursive: true, force: true });
step(process.execPath, ['node_modules/typescript/bin/tsc']);
// The library never loads these; only their report schemas are read, by scripts/schemas.js.
rmSync('dist/lib/commands', { recursive: true });

const plugins = (existsSync('src/adapters') ? readdirSync('src/adapters') : []).filter((id) =>
  existsSync(`src/adapters/${id}/package.json`),
);
const { metafile } = await build({
  entryPoints: [
    { in: 'src/cli/main.ts', out: 'main' },
    ...readdirSync('src/commands', { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => ({ in: join('src/commands', file), out: join('commands', file.slice(0, -3)) })),
    ...plugins.map((id) => ({ in: `src/adapters/${id}/hook.ts`, out: `adapters/${id}/hook` })),
  ],
  outdir: 'dist/cli',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'error',
  external: ['typescript'],
  // write-file-atomic seeds its temporary names with this CommonJS variable.
  define: { __filename: 'import.meta.url' },
  banner: {
    js: "import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);",
  },
});
mkdirSync('dist/cli/adapters', { recursive: true });
for (const id of plugins) cpSync(`src/adapters/${id}/package.json`, `dist/cli/adapters/${id}/package.json`);
writeFileSync('dist/cli/THIRD-PARTY-LICENSES.txt', licenceNotices(Object.keys(metafile.inputs)));

// With a manifest, oclif imports only the command that is run.
settings.enableAutoTranspile = false;
const { plugins: loaded } = await Config.load({ root, userPlugins: false, errorOnManifestCreate: true });
writeFileSync('oclif.manifest.json', JSON.stringify(loaded.get('harn').manifest));
