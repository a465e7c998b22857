// The command line is one CommonJS file whose modules are evaluated on first use. Node takes about a millisecond to
// load each ES module, and the dependencies have hundreds. oclif finds commands and hooks as files, so each gets a
// two-line stub.
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { APART, importThroughLoader, oclifOnUse, splitOff } from './bundle-plugins.js';
import { licenceNotices } from './licence-notices.js';

const OUT = 'dist/cli';

const COMMON = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'error',
  external: ['typescript'],
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
};

/** The package's exports. File by file, zod and execa alone take longer to load than a turn takes to run. */
export async function bundleLibrary() {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: {
      index: 'src/public/index.ts',
      adapters: 'src/public/adapters.ts',
      'sdk/index': 'src/sdk/index.ts',
    },
    outdir: 'dist/exports',
    format: 'esm',
    splitting: true,
    // An embedding host reads these stack traces.
    minifyWhitespace: false,
    minifySyntax: false,
    supported: {},
    // Bundled CommonJS packages expect these two.
    define: { __filename: 'import.meta.url' },
    banner: {
      js: "import { createRequire as __from } from 'node:module';\nconst require = __from(import.meta.url);",
    },
  });
  writeFileSync('dist/exports/THIRD-PARTY-LICENSES.txt', licenceNotices(Object.keys(metafile.inputs)));
}

export async function bundleCli() {
  const plugins = readdirSync('src/adapters').filter((id) => existsSync(`src/adapters/${id}/package.json`));
  const commands = readdirSync('src/commands', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const modules = [
    ...commands.map((file) => `commands/${file.slice(0, -3)}`),
    ...plugins.map((id) => `adapters/${id}/plugin`),
  ];
  const entry = `export { main } from './src/cli/main.ts';
    export const modules = { ${modules.map((name) => `'${name}': () => import('./src/${name}.ts')`)} };`;

  const from = (contents, outfile, more) =>
    build({ ...COMMON, stdin: { contents, resolveDir: '.' }, outfile: join(OUT, outfile), ...more });
  const built = await Promise.all([
    from(entry, 'harn.cjs', { plugins: [splitOff, oclifOnUse, importThroughLoader] }),
    ...Object.entries(APART).map(([group, names]) =>
      from(names.map((name) => `export * as '${name}' from '${name}';`).join('\n'), `vendor/${group}.cjs`),
    ),
  ]);

  const write = (file, text) => {
    mkdirSync(dirname(join(OUT, file)), { recursive: true });
    writeFileSync(join(OUT, file), text);
  };
  const bundle = join(OUT, 'harn.cjs');
  appendFileSync(
    bundle,
    `// ${createHash('sha256').update(readFileSync(bundle)).digest('hex').slice(0, 16)}`,
  );
  cpSync('scripts/lib/bundle-loader.js', join(OUT, 'main.js'));
  for (const name of modules) {
    write(
      `${name}.js`,
      `import { modules } from '${relative(dirname(name), 'main.js')}';\nexport default (await modules['${name}']()).default;\n`,
    );
  }
  for (const id of plugins)
    cpSync(`src/adapters/${id}/package.json`, join(OUT, 'adapters', id, 'package.json'));
  write(
    'THIRD-PARTY-LICENSES.txt',
    licenceNotices(built.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
}
